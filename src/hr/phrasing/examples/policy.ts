import { lines } from "./lines.js";

export const POLICY = lines(`
how much vacation do I get
how many days of annual leave do we get per year
how many sick days am I entitled to
what is the leave policy
how much holiday am I entitled to a year
how many days off do employees get
what is the maternity leave policy
how long is paternity leave
do we get bereavement leave
can I carry over unused leave
does my leave expire at the end of the year
how does PTO accrue
can I cash out my leave
do I need a doctor's note for sick leave
how much notice do I have to give for leave
can I take leave during probation
what happens to my leave if I quit
what counts as casual leave
what's the difference between earned and casual leave
is there unpaid leave
can I take time off if a relative dies
who has to approve leave
what happens if a holiday falls on a weekend
do I get paid extra for working on a holiday
is sick leave paid
how much parental leave do I get
how does sick leave work
what's the notice period
how do I resign
how long is probation
can I work from home
what is the dress code
what are the working hours
how do I claim expenses
what's the travel policy
is overtime paid
what does the handbook say about gifts
what is the harassment policy
what are the rules on social media
what benefits do we have
tell me about health insurance
how do I change my insurance plan
does my insurance cover my family
is there a pension scheme
how do I roll over my 401k
how do I set up direct deposit
where do I get my W2
how do I change the account my salary goes to
when are performance reviews
how do promotions work
how are pay raises decided
is there a bonus scheme
can I get a salary advance
is there a referral bonus
am I allowed to have a second job
is there a training budget
what is the company's policy on drugs and alcohol
search the handbook for relocation
how do I report harassment
what is the grievance procedure
what equipment does the company provide
can I bring my dog to the office
do I get paid during jury duty
where can I read the code of conduct
my father passed away, what time off can I get
we are having a baby, what leave is there
can I get time off for a funeral
may I reuse a password
is my pay reviewed every year
will the firm pay for a qualification
is my hospital bill covered
what do I do about a suspicious email
who do I ask about claims
`);
