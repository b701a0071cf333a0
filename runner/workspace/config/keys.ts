// The parts from which the config files' schemas are built.
import * as z from 'zod/mini';
import type { KindSetting } from '../../../scorer/kind-entry.ts';

/** Text that can be passed to a program. */
export const word = z
  .string()
  .check(z.refine((text) => !text.includes('\0'), 'it must not hold a NUL character'));
export const words = z.array(word);

/** An optional key. Editors show its description, from the JSON schemas that scripts/schemas.ts writes. */
export function key<Schema extends z.ZodMiniType>(
  description: string,
  schema: Schema,
): z.ZodMiniOptional<Schema> {
  return described(description, z.optional(schema));
}

/** Gives a description to a schema that no other key shares. */
export function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

export function schemaOfSetting({ type, minimum, exclusiveMinimum, maximum }: KindSetting): z.ZodMiniType {
  if (typeof type !== 'string') return z.enum(type);
  if (type === 'boolean') return z.boolean();
  if (type === 'string') return word;
  if (type === 'strings') return z.array(word);
  return (type === 'integer' ? z.int() : z.number()).check(
    ...(minimum === undefined ? [] : [z.gte(minimum)]),
    ...(exclusiveMinimum === undefined ? [] : [z.gt(exclusiveMinimum)]),
    ...(maximum === undefined ? [] : [z.lte(maximum)]),
  );
}
