import { LRUCache } from "lru-cache";
import { workerData } from "piscina";
import { type Classifier, loadClassifier } from "./classifier.ts";
import { keepBest, wordsOf } from "./words.ts";

export interface PruneCall {
  texts: readonly string[];
  rate: number;
  deadline: number;
}

export interface PruneAnswer {
  texts: string[];
  weightsPath: string;
}

let classifier: Classifier | undefined;
/** The search for a cut that fits the window asks about the same messages several times. */
const known = new LRUCache<string, number[]>({ maxSize: 2_000_000, sizeCalculation: (_, text) => text.length + 1 });

export default async function prune({ texts, rate, deadline }: PruneCall): Promise<PruneAnswer> {
  classifier ??= await loadClassifier(workerData);
  const pruned: string[] = [];
  for (const text of texts) {
    const words = wordsOf(text);
    const shown = words.map((word) => word.text);
    const scores = known.get(text) ?? (await classifier.score(shown, deadline));
    known.set(text, scores);
    pruned.push(keepBest(text, words, scores, rate));
  }
  return { texts: pruned, weightsPath: classifier.weightsPath };
}
