import { pacedMap } from "../common/async.js";

export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Four products a step, as this loop is most of a hybrid search's time. */
export function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  let i = 0;
  for (const last = one.length - 3; i < last; i += 4) {
    sum +=
      one[i]! * other[i]! +
      one[i + 1]! * other[i + 1]! +
      (one[i + 2]! * other[i + 2]! + one[i + 3]! * other[i + 3]!);
  }
  for (; i < one.length; i++) sum += one[i]! * other[i]!;
  return sum;
}

export function meanOf(vectors: readonly Float32Array[], dimensions: number): Float32Array {
  const mean = new Float32Array(dimensions);
  for (const vector of vectors) addShare(mean, vector, vectors.length);
  return mean;
}

/**
 * Gives each vector's cosine to a query, after taking away what all have in common, so that a vague
 * text is no longer near to every query. The vectors are not copied.
 */
export async function centredCosines(
  vectors: readonly Float32Array[],
  dimensions: number,
): Promise<(query: Float32Array) => Promise<Float32Array>> {
  const centre = new Float32Array(dimensions);
  await pacedMap(vectors, (vector) => addShare(centre, vector, vectors.length));
  const apart = new Float32Array(dimensions);
  const lengths = await pacedMap(vectors, (vector) => {
    for (let i = 0; i < dimensions; i++) apart[i] = vector[i]! - centre[i]!;
    return Math.sqrt(dot(apart, apart)) || 1;
  });
  return async (query) => {
    const common = dot(centre, query);
    return Float32Array.from(
      await pacedMap(vectors, (vector, at) => (dot(vector, query) - common) / lengths[at]!),
    );
  };
}

function addShare(sum: Float32Array, vector: Float32Array, count: number): void {
  for (let i = 0; i < sum.length; i++) sum[i]! += vector[i]! / count;
}
