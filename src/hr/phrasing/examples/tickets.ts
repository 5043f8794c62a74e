import { lines } from "./lines.js";

export const RAISE_TICKET = lines(`
raise a ticket
open a ticket with HR
create a ticket: my payslip shows the wrong tax
I want to talk to a human
can I speak to someone in HR
log a payroll ticket about my missing bonus
please file a ticket because my leave balance is wrong
contact HR for me
escalate this
pass this on to HR
I need help from a real person
raise a ticket about this
ask HR why my allowance stopped
tell HR that my address has changed
submit a support request
get HR to look at my overtime
connect me with an HR agent
I have not been paid this month
my salary was not credited
my leave balance is wrong
there is a mistake in my payslip
my bonus is missing
I need to update my bank details
my name is spelled wrong in my record
report a payroll problem
new ticket
send a message to HR
I was overpaid and need it fixed
please correct my joining date
`);

export const LIST_TICKETS = lines(`
show my tickets
list my open tickets
what tickets do I have
my tickets
any update on my ticket
has HR replied to my ticket
status of my tickets
do I have any open tickets
did HR get back to me
what happened to the ticket I raised
is my ticket resolved
show my closed tickets
which of my tickets are answered
ticket history
have I raised any tickets
where are my support requests
any reply from HR
how many tickets have I opened
check my HR requests
is anyone looking at my ticket
are my tickets still open
tickets I logged
has my query been answered
what's the progress on my payroll ticket
all my tickets please
ticket status
`);

export const GET_TICKET = lines(`
show HR-0001
what's the status of HR-0002
open ticket HR-0003
read the replies on HR-0004
any update on HR-0005
HR-0006
what did HR say on HR-0007
details of ticket HR-0008
has HR-0009 been answered
is HR-0010 closed
view ticket 11
show me ticket number 12
what is HR-0013 about
read HR-0014
did anyone respond to HR-0015
check HR-0016 for me
where is HR-0017 at
get ticket HR-0018
show the conversation on HR-0019
what's happening with HR-0020
latest on ticket HR-0021
is there a reply to HR-0022
look up HR-0023
read the reply
what did HR say
show that ticket
show it
open the first one
`);

export const REPLY_TO_TICKET = lines(`
reply to HR-0001: thanks, that fixed it
reply to my ticket
add a comment to HR-0002 saying it is still wrong
respond to HR-0003 with the month was August
tell HR on HR-0004 that I sent the form
add to my ticket that it happened again
write back on HR-0005
reply: yes that is right
update my ticket with the new amount
reopen HR-0006, the problem is back
comment on ticket HR-0007
I want to reply to HR
send a reply on HR-0008
add a note to HR-0009
follow up on HR-0010 asking for news
reply to the ticket saying thank you
message HR on my open ticket
add more details to my ticket
reply that I have attached it
respond to the ticket
on HR-0011 say that I agree
reply to it
append to HR-0012: also for July
post a message on HR-0013
reopen my ticket
reply to ticket 14 with done
`);

export const TICKET_QUEUE = lines(`
show the ticket queue
what's in the HR inbox
list open tickets from employees
which tickets need an answer
my queue
any new tickets
tickets waiting for HR
show all open tickets
what tickets are unanswered
how big is the backlog
helpdesk queue
what do I need to answer
show incoming tickets
list everyone's tickets
closed tickets in the queue
what have employees raised
oldest tickets waiting
open the inbox
are there tickets to work on
pending tickets
show answered tickets in the inbox
how many tickets are in the queue
next ticket to handle
employee tickets
what's waiting in the helpdesk
tickets for me to deal with
`);

export const ANSWER_TICKET = lines(`
answer HR-0001: it will be paid on Friday
answer ticket HR-0002 with your balance is corrected
answer HR-0003 and close it: done
answer the ticket
answer it saying we are looking into it
tell the employee on HR-0004 that it is fixed
respond to the employee on HR-0005
answer and close HR-0006
send an answer to HR-0007
answer ticket 8
give the employee an answer on HR-0009
answer HR-0010 saying please send the form
resolve HR-0011 with the message all sorted
close HR-0012 with note: paid today
write to the employee about HR-0013
answer that one
answer the first ticket
I want to answer a ticket
let the employee know on HR-0014 that payroll is checking
answer HR-0015 that the policy allows it
post an answer on HR-0016
answer: we have updated your record
reply to the employee on HR-0017
answer HR-0018 then close
answer this ticket with see the handbook
reply to HR-0019 and close it
`);

export const CLOSE_TICKET = lines(`
close HR-0001
close ticket HR-0002
close it
close the ticket
mark HR-0003 as resolved
resolve HR-0004
HR-0005 can be closed
please close that ticket
close ticket 6
mark it as done
set HR-0007 to closed
close out HR-0008
finish ticket HR-0009
this ticket is resolved, close it
close the first one
I want to close a ticket
mark the ticket closed
resolve this ticket
HR-0010 is done, close it
shut HR-0011
go ahead and close HR-0012
can you close HR-0013
close HR-0014 without a reply
close that one
mark HR-0015 complete
resolve it
`);
