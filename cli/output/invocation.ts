/** How to start a command that we suggest, so that it works from the user's own folder. */
export const invocation = ['arbiter'];
