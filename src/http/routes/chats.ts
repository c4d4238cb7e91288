export const chatRoutes = [] as const;
