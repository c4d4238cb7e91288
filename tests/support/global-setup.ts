/** With TEST_SEVERAL_MACHINES=1, every test installation stands on PostgreSQL, S3 and Redis. */
export default async function setup() {
  if (!process.env.TEST_SEVERAL_MACHINES) return;
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const { startServers } = await import('./servers.ts');
  const servers = await startServers();
  Object.assign(process.env, servers.env);
  return servers.stop;
}
