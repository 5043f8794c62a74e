import { lines } from "./lines.js";

export const BALANCE = lines(`
how much leave do I have
what's my leave balance
leave balance
my balance
what is my balance
how much do I have left
how many days do I have left
how many earned days are left for me
remaining annual leave
show my PTO
check my casual leave
have I got any sick days remaining
do I still have leave to use this year
am I out of leave
have I run out of time off
how much holiday have I got left
how many holidays do I have left to take
what's left of my holiday allowance
holiday balance please
how many hours of PTO have I accrued
how much time off have I earned so far
what is the total of my unused leave
do I have enough leave for a week away
how many more days off can I take this year
how much leave can I still take
what's my available casual
how much sick do I have
leave left for 2027
where does my PTO stand
how many leaves are in my account
count my remaining days off
what does my time off total look like
is there any leave left for me to use
what are my leave days at
I want to see how much leave I've built up
how long a break can I take with the leave I have
how much leave is there for me
current leave total
do I have any leave
how many days of leave have I got at this point
my leave
how many leaves are pending in my balance
how much leave have I used
how many sick days did I take
leave used so far
what's the total time off I've used up
how many days off did I use in 2026
have I used any of my casual leave
how much of my holiday have I taken
count the days I've been off
how many days was I off this year
did I use all my leave already
show the leave days I have spent
how many times have I taken leave
what amount of PTO have I gone through to date
I'd like the total of days I took off
have I taken a lot of time off
how many days of work have I missed
how much time have I had off already
work out how much leave I have
what kinds of leave do I still have
how much leave am I entitled to take right now
how many days off are there for me to take
how much PTO do I get to use still
how much do I have now
`);

export const OWN_REQUESTS = lines(`
show my leave requests
has my leave been approved
is my leave approved yet
was my time off request accepted
what's the status of my leave application
did my manager approve my leave
did my boss sign off on my days off
is my request still pending
status of LR-0001
what happened to LR-0012
has LR-0003 been approved
any news on the leave I asked for
have they decided on my leave request
was my leave for March rejected
did I get the days off that I requested
list my pending leave
what leave have I booked
do I have any leave coming up
when is my booked leave
my leave history
which days did I take off last year
where is my leave request in the process
when will my leave be approved
am I approved for Friday off
has anyone looked at my PTO request
check whether my holiday request went through
is my holiday approved
I put in for time off, did it go through
am I good to go for my leave in June
did my time off get the ok
I'm waiting to hear back about my leave request
why was my leave rejected
show my cancelled requests
has there been a decision on my days off
what's going on with my leave request
can I see if my leave got approved or denied
did they say yes to my leave
is it approved
has it been approved yet
my requests
how is my leave request coming along
do I have leave scheduled in December
did you submit my leave request
is my leave request in
will they allow my time off
did I get my leave
am I getting the vacation I wanted
is my boss letting me have the days off
did I book Friday off
have I applied for leave on 3 March
`);

export const TEAM_REQUESTS = lines(`
show my team's leave requests
what requests are waiting for my approval
anything for me to approve
pending approvals
my approvals
do I have leave requests to approve
which requests need my decision
list pending requests from my team
who has asked for leave
has anyone on my team requested time off
team leave requests
what's in my approval queue
show requests from my direct reports
any leave to sign off
which of my reports applied for leave
leave applications awaiting my review
what do I need to approve
show the requests I approved for my team
rejected requests in my team
are there new requests from my staff
who is waiting on me for a leave decision
open team requests
list the leave I have to decide on
did anybody apply for leave
show Sam's leave request
what has my team requested
show pending requests
pending leave requests
`);

export const WHO_IS_OUT = lines(`
who is out today
who's off this week
who is on leave tomorrow
is anyone out next week
who in my team is away on Friday
who is on holiday in December
team absences this month
show the team leave calendar
who will be out between 5 and 9 October
is anybody off on Monday
who's out of office
which of my reports are on leave
who is absent today
who has time off next month
is my whole team in tomorrow
who's away over Christmas
how many people are off on 2026-11-02
team availability next week
who is not working today
anyone on vacation right now
is Sam out today
is Alex on leave next week
who is taking leave in March
list everyone who is out
when is my team away
who's off sick
`);
