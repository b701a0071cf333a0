// Writes the JSON schemas of the config files, for editors. Run it after changing a key: npx tsx scripts/schemas.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import * as z from 'zod/mini';
import { problemSchema, workspaceSchema } from '../runner/workspace/config/schema.ts';

const SOURCES = { problem: problemSchema, arbiter: workspaceSchema };

export function jsonSchemaOf(name: keyof typeof SOURCES): object {
  // Draft 7 is the newest that Taplo, the usual language server for TOML, reads in full.
  const { $schema, ...schema } = z.toJSONSchema(SOURCES[name], {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      // JSON has no bigint, which is how a large integer comes out of TOML.
      if (zodSchema instanceof z.ZodMiniBigInt) jsonSchema.type = 'integer';
    },
  });
  return { $schema, title: `${name}.toml`, ...schema };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync('schemas', { recursive: true });
  for (const name of ['problem', 'arbiter'] as const) {
    const filepath = `schemas/${name}.json`;
    const options = { ...(await resolveConfig(filepath)), filepath };
    writeFileSync(filepath, await format(JSON.stringify(jsonSchemaOf(name), null, 2), options));
  }
}
