import { lines } from "./lines.js";

export const OFF_TOPIC = lines(`
what's the balance of my current account
how much money is in my bank
how much do I have in savings
how much money do I have
what's the balance on my visa
how much do I owe on my card
how many points have I got left
how much data is left on my phone plan
how much fuel do I have left
how much time is left on the timer
how many miles have I earned
how much have I spent on food
how much did I spend last month
what's my credit limit
how much of my credit have I used
has my loan been approved
was my card application accepted
why was my card declined
what's the status of my delivery
is my flight on time
has my booking at the hotel been confirmed
when is my rent due
when do I have to pay the electric bill
pay my phone bill
how much do I have to pay for water
what's the least I can pay this month
have I paid the internet bill
when is my next car payment
send money to my brother
move 200 dollars between my accounts
order a new cheque book
I need more checks
what interest am I earning
will I pay a fee abroad
when does my card expire
report a stolen card
I want to report a fraudulent charge
why is my account frozen
change my PIN
what's my routing number
show my recent purchases
what is the average salary of a nurse
how much does a pilot earn
what is the minimum wage in Ohio
how much do you get paid
how do I make more money
book a table for two on Friday
book a flight to Rome from 3 to 9 June
book a room for next Monday
I need a taxi tomorrow
I need to rent a car from Monday to Friday
cancel my dinner booking
cancel my subscription
cancel the meeting on Tuesday
buy a ticket for the match
how much is a train ticket
I got a parking ticket
where should I go on vacation
suggest a holiday destination
what should I pack for my vacation
things to do on holiday in Spain
do I need a visa for my trip
do I need shots before I travel
tell my bank I'll be away from 2 to 9 May
is it safe to travel there
what are the carry on rules for my airline
what time should I leave for the airport
how long will it take to get to work
how is the traffic on the way to the office
can I leave chicken out overnight
leave a message for mum
turn off the lights
take milk off my list
take the dentist off my calendar on Monday
what's on my calendar for Friday
do I have any meetings today
schedule a meeting with Sam tomorrow
is a meeting room available at 3
add a party to my calendar on 5 March
remind me to call the doctor
remember to buy eggs
what did I ask you to remember to do
I forgot my password
what day is it today
what's the date tomorrow
what time zone is Denver in
is the shop open on Sunday
what's the weather next week
when is my next oil change
when was my car last serviced
when is the next full moon
when is the next game
who is playing tonight
who is the president
who is your boss
who do you work for
who made you
how old are you
what is your name
where are you from
do you have any pets
what do you do on your days off
what do you like to do
tell me a joke
give me a fun fact
what is the meaning of life
what does this word mean
how do you spell that
how do you say thanks in Italian
speak more slowly
change your voice
say that again
how do I make pancakes
how long do I bake salmon
what can I use instead of butter
how many calories are in rice
how many cups are in a litre
convert 20 dollars to euros
flip a coin
roll two dice
call my sister
text Sam that I'm late
where is my phone
where am I
how far is the station
write me a poem
write a letter to my friend
download a film
compare these two phones
why is the sky blue
reset to factory settings
I don't know
maybe
that is not right
what should I make for lunch
turn the volume up
talk louder
stop talking
repeat that once more
share my location with Sam
can I give you a new name
what do you call me
transfer money to my other account
what mileage does this get
which adapter plug do I need
am I talking to a person or a machine
are there any warnings about going to Peru
what do I need for a trip to Japan
how hot will it be on Sunday
what is the time in Paris
where is a good place to eat nearby
why is there a hold on my account
`);
