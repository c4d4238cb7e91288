import { RouterProvider } from '@tanstack/react-router';
import { mount } from './shell/mount.tsx';
import { router } from './shell/router.tsx';
import { followChosenTheme } from './shell/theme.ts';

followChosenTheme();
mount(<RouterProvider router={router} />);
