import type { z } from 'zod';
import { changeSetting, readSetting, type Setting } from '../platform/settings.ts';
import { type Route, route } from './route.ts';

type SettingRoutes<Name extends string, Schema> = [
  Route<'GET', `/api/settings/${Name}`, undefined, undefined, Schema>,
  Route<'PUT', `/api/settings/${Name}`, undefined, Schema, Schema>,
];

/** For a setting that holds no secret: anyone reads it, and an admin replaces it. */
export function settingRoutes<Name extends string, Schema extends z.ZodObject>(
  name: Name,
  setting: Setting<Schema>,
  about: string,
): SettingRoutes<Name, Schema> {
  const plain: Setting<z.ZodObject> = setting;
  const shared = { path: `/api/settings/${name}` as const, scope: 'organisation' as const, reply: plain.schema };
  return [
    route({
      ...shared,
      name: `settings.get_${name}`,
      method: 'GET',
      summary: `The settings for ${about}`,
      access: 'viewer',
      handle: ({ platform, actor }) => readSetting(platform, actor.organisationId, plain),
    }),
    route({
      ...shared,
      name: `settings.set_${name}`,
      method: 'PUT',
      summary: `Replace the settings for ${about}`,
      access: 'admin',
      body: plain.schema,
      current: ({ platform, actor }) => readSetting(platform, actor.organisationId, plain),
      handle: ({ platform, actor, body, audit }) =>
        changeSetting(platform, actor.organisationId, plain, (before) => {
          audit({ before, after: body });
          return body;
        }),
    }),
  ] as SettingRoutes<Name, Schema>;
}
