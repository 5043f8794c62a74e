/** Scores a text against each class of examples, from 0 to 1. */
export type ExampleIndex = (terms: readonly string[]) => number[];

interface Feature {
  examples: number[];
  classes: number;
  lastClass: number;
  weight: number;
}

/** A class scores by its three nearest examples, so one lucky likeness is not enough. */
const NEAREST = [0.5, 0.3, 0.2];
const CONCEPT = 1.6;
const PAIR = 0.6;
const UNFAMILIAR = 2;

/** Each term, and each pair of neighbours. The first term also pairs with the start. */
function featuresOf(terms: readonly string[]): string[] {
  return terms.concat(terms.map((term, at) => `${terms[at - 1] ?? "^"} ${term}`));
}

function emphasisOf(name: string): number {
  if (name.includes(" ")) return PAIR;
  return name < "a" ? CONCEPT : 1;
}

/** Nearest neighbours by cosine. A feature weighs more the fewer classes use it. */
export function indexExamples(classes: readonly (readonly string[][])[]): ExampleIndex {
  const features = new Map<string, Feature>();
  const classOf: number[] = [];
  classes.forEach((examples, label) => {
    for (const terms of examples) {
      const example = classOf.push(label) - 1;
      for (const name of featuresOf(terms)) {
        let feature = features.get(name);
        if (!feature) {
          feature = { examples: [], classes: 0, lastClass: -1, weight: emphasisOf(name) };
          features.set(name, feature);
        }
        if (feature.examples.at(-1) !== example) feature.examples.push(example);
        if (feature.lastClass !== label) feature.classes++;
        feature.lastClass = label;
      }
    }
  });

  const squares = new Float64Array(classOf.length);
  features.forEach((feature) => {
    feature.weight *= Math.log(1 + classes.length / feature.classes);
    for (const example of feature.examples) squares[example]! += feature.weight ** 2;
  });

  return (terms) => {
    const products = new Map<number, number>();
    let square = 0;
    for (const name of new Set(featuresOf(terms))) {
      const { weight = UNFAMILIAR * emphasisOf(name), examples = [] } = features.get(name) ?? {};
      square += weight ** 2;
      for (const example of examples)
        products.set(example, (products.get(example) ?? 0) + weight ** 2);
    }
    const cosines = classes.map((): number[] => []);
    products.forEach((product, example) =>
      cosines[classOf[example]!]?.push(product / Math.sqrt(square * squares[example]!)),
    );
    return cosines.map((all, label) => blend(all, classes[label]?.length ?? 0));
  };
}

function blend(cosines: number[], examples: number): number {
  cosines.sort((a, b) => b - a);
  return NEAREST.reduce(
    (sum, share, rank) => sum + share * (cosines[Math.min(rank, examples - 1)] ?? 0),
    0,
  );
}
