import fc from "fast-check";
import { expect, test } from "vitest";
import { mentions } from "../../../src/hr/cases/mentions.js";

const person = (name: string, id = "H-77") => ({ id, name, email: "er.lead@example.com" });

test.each([
  [
    "Helen Adeyemi",
    [
      "it was HELEN",
      "adeyemi's desk",
      "Helen’s",
      "Helens Kommentare",
      "Ms Adeyami did it",
      "(helen)",
    ],
  ],
  ["Helen Adeyemi", ["ask h-77", "from ER.Lead@example.com", "Ｈｅｌｅｎ", "Hel\u200ben"]],
  ["José Núñez", ["jose shouts", "NUNEZ", "Jose\u0301"]],
  ["Jose Nunez", ["es Núñez"]],
  ["Jörg Müller-Weiß", ["Herr Mueller", "joerg", "muller", "Weiss"]],
  ["Isla Ó Briain", ["O'Briain"]],
  ["Sean O'Brien", ["obrien", "Brien"]],
  ["Christopher Łaski", ["it is Chris again", "laski"]],
  ["Mark Hall", ["mark beat me", "Mark my manager hit me"]],
  ["Di Eads", ["di shouted", "Di"]],
  ["王伟", ["我的经理王伟骚扰我"]],
  ["Wei Li", ["经理Li骚扰我"]],
  ["Ольга Петрова", ["это ольга"]],
  [
    "Will May",
    [
      "Will shouts",
      "will keeps touching me",
      "about will",
      "I told Will",
      "may's office",
      "it was will.",
    ],
  ],
  [
    "Will May",
    [
      "WILL HIT ME",
      "Mr May",
      "may and her friend laugh",
      "will won't stop",
      "i am scared of will",
      "scared of May",
    ],
  ],
  ["Will May", ["will makes jokes", "will is my boss", "will doesn't stop", "will touched me"]],
])("%s is named in %j", (name, texts) => {
  expect(texts.filter((text) => !mentions(text, person(name)))).toEqual([]);
});

test.each([
  [
    "Will May",
    [
      "He will fire me",
      "my boss will retaliate",
      "Will you help?",
      "against my will",
      "It may be nothing",
    ],
  ],
  [
    "Will May",
    [
      "May I report this?",
      "since May",
      "on 3 May",
      "May 3rd",
      "at the end of May",
      "this will not stop",
      "people may notice",
    ],
  ],
  ["Grace Okafor", ["the grace period ended"]],
  ["Ana de la Cruz", ["a banana analysis", "mi jefe de la oficina"]],
  ["Daniel Cho", ["I had no choice", "an echo", "H-777 and XH-77"]],
  ["Dr. J. Theodore Smith", ["The dr said j"]],
])("%s is not named in %j", (name, texts) => {
  expect(texts.filter((text) => mentions(text, person(name)))).toEqual([]);
});

test("a short number is an id only when it is called one", () => {
  expect(mentions("on 12 March", person("Ada Birch", "12"))).toBe(false);
  expect(mentions("employee 12 did it", person("Ada Birch", "12"))).toBe(true);
});

test("a full name is found in any text, and no id breaks the search", () => {
  const name = fc.stringMatching(/^[A-Z][a-z]{1,8} [A-Z][a-z]{1,8}$/);
  const text = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(name, text, text, fc.string({ minLength: 1 }), (full, before, after, id) => {
      expect(mentions(`${before} ${full} ${after}`, person(full, id))).toBe(true);
    }),
    { seed: 10 },
  );
});
