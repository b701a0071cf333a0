// The commands that bring a problem into a workspace.
import type { CommandDefinition } from './command-definition.ts';

export const SETUP_COMMANDS: CommandDefinition[] = [];
