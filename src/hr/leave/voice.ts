/** The words for the person whose leave a message is about. */
export interface Voice {
  you: string;
  your: string;
  youAre: string;
  youHave: string;
  /** Whether they are the reader, who may be told their balance. */
  isOwn: boolean;
}

export const OWN: Voice = {
  you: "you",
  your: "your",
  youAre: "you are",
  youHave: "you have",
  isOwn: true,
};

export function about(name: string): Voice {
  return {
    you: name,
    your: `${name}'s`,
    youAre: `${name} is`,
    youHave: `${name} has`,
    isOwn: false,
  };
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
