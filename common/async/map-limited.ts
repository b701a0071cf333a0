import pMap from 'p-map';

/** Maps with at most `limit` calls at once. On an error, it waits for all calls before it rejects. */
export async function mapLimited<T, R>(
  items: T[],
  limit: number,
  map: (item: T) => Promise<R>,
): Promise<R[]> {
  try {
    return await pMap(items, map, { concurrency: limit, stopOnError: false });
  } catch (error) {
    throw error instanceof AggregateError ? error.errors[0] : error;
  }
}
