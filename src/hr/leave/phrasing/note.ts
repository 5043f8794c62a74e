import { clip, latest } from "../../../common/text.js";

/** A note runs to the end of its line, and a reason to the end of its clause. */
const NOTE =
  /[ ,.]*\b(?:(?:(?:with|add|put|include|attach|leave|change|set) (?:in )?(?:the |a |my )?(?:note|reason|comment)|(?:the )?(?:note|reason|comment)(?=:| - | is | should | that ))(?: (?:saying|that says|to say|should say|should be|that|is|as|-|to(?! my)|(?:for|to) my manager))*[:,]?|saying|mention(?: that)?|(?:tell|let) (?:him|her|them|my (?:manager|boss))(?: know)?(?: that)?) (?<note>.+)|[ ,.]*\bbecause (?<reason>.+?(?=[.!?] |, so |, (?:can|could|please) |$))/im;

/** The words meant for the other person, apart from the instruction. */
export function splitNote(written: string): { instruction: string; note: string | undefined } {
  const text = written.replace(
    /\b(?:put|add|write|give|use) (.+) as (?:the|a|my) (?:reason|note|comment)\b.*/gi,
    "note: $1",
  );
  const said = latest(text, (line) => {
    const { note, reason } = NOTE.exec(line)?.groups ?? {};
    return (note ?? reason)?.replace(/^["“'](.*)["”']\.?$/, "$1");
  });
  const instruction = text.replace(new RegExp(NOTE, "gim"), "").replace(/ and$/gim, "");
  return { instruction, note: said && clip(said, 300) };
}

export function dropsNote(line: string): boolean {
  return /\b(remove|delete|drop|no|without|clear|take out|leave out|skip)( the| a| my| that)? (note|reason|comment)\b/i.test(
    line,
  );
}
