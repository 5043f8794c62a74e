import { lines } from "./lines.js";

export const GREETINGS = lines(`
hi
hello
hey
hey there
hello there
good morning
good afternoon
good evening
hiya
namaste
howdy
hi, how are you
how is it going
`);

export const THANKS = lines(`
thanks
thank you
thanks a lot
thank you so much
many thanks
cheers
great, thanks
perfect
that helps
much appreciated
ok
got it
cool
ok thanks
`);

export const FAREWELLS = lines(`
bye
goodbye
see you
see you later
good night
that's all for now
have a nice day
`);

export const HELP = lines(`
help
what can you do
what can I ask
how can you help me
what do you help with
what are your features
how does this work
who are you
what are you
are you a bot
show me the options
menu
I need help
what kinds of question do you answer
`);

export const BARE_REPLIES = lines(`
yes
yes please
yeah
sure
no
no thanks
never mind
cancel
`);
