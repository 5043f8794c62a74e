import { createHelpdesk } from "hrdesk";

const desk = await createHelpdesk();

const turn = await desk.ask("Which holidays are in October 2026?", { as: "E1042" });
console.log(turn.answer);

const { threadId } = turn;
console.log((await desk.ask("And in November?", { as: "E1042", threadId })).answer);

// A write waits for its confirmation.
const { pending } = await desk.ask("Raise a ticket: my payslip shows the wrong address", {
  as: "E1042",
  threadId,
});
console.log(pending[0].description);
const done = await desk.resume({
  as: "E1042",
  threadId,
  decisions: { [pending[0].id]: "approve" },
});
console.log(done.answer);

await desk.close();
