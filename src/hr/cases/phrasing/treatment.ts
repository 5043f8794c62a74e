// Signs of harassment, bullying, discrimination and retaliation.
import { anyOf } from "./manner.js";

export const ADVANCE = anyOf(`
  touch(?:es|ed|ing) (?:me|my|her|him|women|people),
  (?:hands?|arms?) (?:on|around|up) (?:me|my|her),
  (?:grab|pinch|slap|smack|strok|squeez|rub|massag|hugg|corner|kiss)* (?:me|my|her),
  tried to (?:kiss|touch|grab|hug), brush* (?:up )?against,
  press* (?:up |himself |herself )?against, hugs, too close, star(?:es|ed|ing) at, leer*, ogl*,
  (?:comment|remark|joke|talk|compliment)* … (?:body|looks|legs|chest|figure|appearance|weight|clothes|outfits?|sex life|how i (?:look|dress)|what i wear),
  ask* me (?:out|on a date|on dates|for drinks|to dinner), hit(?:s|ting)? on,
  (?:came|coming|comes) on to, flirt*, advances, made a pass, sleep* with, slept with, go out with,
  date (?:him|her), (?:his|her) (?:hotel|room|place|flat|apartment), nudes?, naked, porn*, sexy,
  lewd, obscene, suggestive, explicit, innuendo*, creepy, creeps me, inappropriate*, unwanted,
  (?:dirty|crude|vulgar) (?:jokes?|comments?|messages?|remarks?), follow(?:s|ed|ing) me,
  wait(?:s|ed|ing) … (?:my car|outside my|by my), (?:show|turn)* up at my (?:house|home|flat|door),
  leave me alone, take no for, (?:told|asked|begged) (?:him|her|them) … to stop,
  (?:i said|i keep saying|told him|told her) no,
  (?:messag|text|call)* me … (?:at night|midnight|after hours),
  (?:photos?|pictures?|videos?) of (?:me|women|her), calls? me (?:sweet*|honey|baby|babe|darling),
  nice to him, in exchange for, sit on his, block* (?:the|my) (?:door*|way|exit),
  (?:love|sex|dating) life, rat(?:e|es|ing) (?:the )?(?:women|girls), will not (?:stop|back off),
  friendlier, expos* himself
`);

/** These only lean towards harassment. */
export const INTIMACY = anyOf(`
  touch*, kiss*, hug*, body, thigh, waist, knee, shoulders?, hair, lap, bed, bedroom, hotel, sex,
  dates? with, dating, dinner, drinks, pretty, beautiful, hot, cute, attractive, gorgeous, skirt,
  dress(?! code), wear*, selfies?, photos?, pictures?, memes?, videos?, gifts?, flowers, notes on,
  hearts?, wink*, whistl*, at night, late, alone, single, boyfriend, girlfriend, married,
  relationship, romantic, feelings for, in love, favou?rs?, private*,
  personal (?:number|life|questions), party, offsite, lean*, breath*, stand* (?:behind|over),
  follow*, comments?, remarks?, jokes?, messages, texts, dms?, emojis?,
  outside (?:of )?(?:work|the office), weekend with, night with, graphic, noises, bend*, \\d ?am,
  midnight, gym, my (?:house|home|flat|neck|back|face|arm|hand|figure|smile|perfume), turn* up,
  invit*, attention, crush, obsess*, affair, underwear, bra, breasts?, bum, butt, lips, smil*,
  shower, toilet, bathroom, drunk, massages?, cuddl*, couple, proposition*, pester*, stare*,
  watch(?:es|ing), look* me up, suggest*, instagram, snapchat, whatsapp
`);

export const CRUELTY = anyOf(`
  (?:yell|scream|shout|swear|swore|curs|snap)* at, humiliat*, belittl*, berat*, demean*, degrad*,
  insult*, ridicul*, mock(?:s|ed|ing)?, mimic*, imitat*, taunt*, mak* fun of, made fun of,
  laugh* at (?:me|my|her|him), pick(?:s|ed|ing) on, gang* up, singl* (?:me )?out, puts? me down in,
  putting me down, tears? (?:me|into),
  call* (?:me|her|him|us|people) … (?:names|stupid|useless|idiots?|worthless|dumb|fat|incompetent|pathetic),
  threat*,
  (?:hit|punch|shov|push|kick|slapp|chok)(?:ed|es|s)? (?:me|a colleague|a coworker|another|him|her)(?! to| for| up),
  threw, throws, spat, rumou?rs about, sabotag*, (?:freez|froz|shut|ic)* me out, nasty, offensive,
  derogatory, hateful, violen*, aggressive*, life (?:hell|miserable|difficult), regret it,
  (?:hurt|kill|ruin|destroy) (?:me|us|my career|someone|people), go back to (?:my|your|where),
  people like (?:me|you), make* me cry, in tears, laughed at, talk(?:s|ed)? (?:down to|over me),
  wait for me, (?:until|till) i cr[yi]*, watch my back, know* where i live, silent treatment,
  in my face
`);

/** These only lean towards bullying. */
export const HOSTILITY = anyOf(`
  written up, nicknames?, names, rude*, mean to, cruel*, angry, rage, temper, slam*, fist, hid(?:e|es|ing) my,
  prank*, blam*, criticis*, criticiz*, undermin*, embarrass*, sham*, sneer*, smirk*, whisper*,
  gossip*, eye-?roll*, roll* (?:his|her|their) eyes, laugh*, teas*, interrupt*, cut off, ignor*,
  exclud*, isolat*, target*, hostile, stupid, useless, idiot, worthless, in front of,
  behind my back, credit for, set* me up, hate*, lies, crossed, force*, treat*, behaviou?r,
  wrote … on my, graffiti, nobody (?:talks|speaks|sits), jok*, bang*, stood over,
  watch (?:myself|yourself|out), hurt*, swastika, noose, drew, scrawl*, locker, smash*, kick*,
  punch*, yell*, shout*, tore, waste of, dumb, loser, moron, freak, lazy, fat, ugly, snide,
  sarcas*, dig at, digs, spread*, turn* … against, pick*, mess* with, haz(?:e|ing), initiation,
  miserable, hell, quit, unbearable, scapegoat*, punish*, fight*, attack*, weapon, silent,
  about me, sigh*, monkey, animal, last thing, treats?
`);

export const FEAR = anyOf(`
  (?:scared|afraid|frightened|terrified|nervous|anxious) (?:of|around|to (?:be|go|come|speak|say|report|tell|work)),
  unsafe, not (?:feel )?safe, uncomfortable, not (?:feel )?comfortable, uneasy, dread*, alone with,
  fear for, crossed (?:a|the) line, toxic, something happened, can not stop thinking,
  panic attacks?, can not take it, (?:how|way) … treats? (?:me|us|her),
  is (?:it|this|that) (?:normal|ok|okay|legal|appropriate|acceptable)
`);

/** What people are discriminated against for. */
export const TRAIT = anyOf(`
  race, racial, skin, colou?r, black, brown, white, asian, indian, african, latin[oa], hispanic,
  chinese, mexican, ethnic*, caste, dalit, surname, accent, nationality, immigrants?, foreign*,
  where i (?:am|come) from, religio*, faith, muslim, hindu, sikh, jew*, christian, hijab,
  headscarf, turban, pray*, ramadan, wom[ae]n, females?, males?, men, girls?, gender,
  (?<!my )(?:mothers?|mum|mom|dad|father), pregnan*, expecting, maternity, breastfeed*,
  (?:have|having|had) (?:a )?(?:kids|children|baby), start a family, gay, lesbian, bisexual, queer,
  trans, transgender, non-?binary, came out, pronouns, my age, too (?:old|young), older, younger,
  over [456]0, dinosaur, grand[pm]a, disab*, wheelchair, deaf, blind, hearing, autis*, adhd,
  dyslexi*, stutter, stammer, depression, mental health, diagnos*, cancer, hiv, my condition,
  screen reader, transition*, old name, deadnam*, misgender*, have children, single parent,
  (?:my|same-sex) (?:husband|wife|partner) is, fasting, sabbath, kippah, beard,
  my (?:hair|english|name is|background|community|culture|food|weight|illness|anxiety), northeast*,
  village, menopause, retir*, young*, ivf, lad(?:y|ies), boys, guys, veteran, visa status, impair*,
  over (?:forty|fifty|sixty|[456]0),
  chronic, at [456]\\d, [456]\\d years old, bipolar, ptsd, ocd, epilep*, diabet*, neurodiver*,
  lgbt*, sexuality, orientation, braids, afro, dreadlocks, local face, sounding name, church,
  mosque, temple, synagogue, beliefs?, atheist, catholic, buddhist, arab, pakistani, polish,
  filipino, native, minority, heritage, origin, my (?:country|language|people|kind), mother tongue,
  carer, caregiver, childcare, unmarried, divorced, widow*, feminine, masculine, boomer,
  old (?:man|lady|guy|timer)s?, fresh blood, quota, reservation category, interpreter, accessib*,
  accommodations?
`);

export const UNFAIRNESS = anyOf(`
  passed (?:me )?over, written up, disciplined, punish*, penali[sz]*,
  overlook*, sidelin*, exclud*, left out, leav* me out, ignor*,
  treat* … (?:differently|worse|unfairly|badly|like), unfair*, bias*, paid less, pays? … less,
  earn* (?:less|more), paid more,
  (?:not|never) (?:\\w+ ){0,2}(?:promot|hir|invit|consider|chosen|select|includ|put)*,
  only … (?:promot|hir|get|gets|invit)*,
  (?:denied|refus*|lost|missed out on) … (?:promotion|role|job|raise|training|project|accommodat*|adjust*|ramp|break|time),
  refus* to, will not (?:let|allow|give|provide|make),
  (?:taken|took|pulled|removed|dropped|moved) (?:me )?(?:off|from|away),
  (?:given|gave|went) … to (?:someone|a|an|the), demot*, fired, let go, push* … out,
  too (?:old|young), not (?:a good )?fit, jokes?, joking, comments?, remarks?, teas*, on purpose,
  deliberately, do not belong, not (?:suited|cut out|committed), should (?:not|stay|retire),
  told (?:me )?to (?:remove|take off|hide), hold* … against, only one, the only,
  (?:handed|given|go|goes|went) to, more than (?:i|me|us), less than, same (?:work|job|role),
  like (?:me|mine|you|us), ever since,
  (?:since|after|once|when) (?:i|they|he|she) (?:\\w+ )?(?:told|announced|disclosed|mentioned|found out|learned|came|returned|turned),
  because (?:i am|of my|i have|i wear|she is|he is), too much (?:hassle|trouble), even though,
  ask(?:s|ed|ing) (?:me )?(?:whether|which|if i|when i|about my|how old),
  (?:do|does) not (?:want|hire|promote|like), reject*, turned down, prefer*, instead, stereotyp*,
  assum*, cold, meaning, always (?:get|given|asked), kept (?:off|out|away), separate*, left off,
  now that, since, because, nobody, never, not being, unprofessional, every, only, would not, too,
  always, denied, held back, different*, promot*, hir(?:e|ed|es|ing)
`);

export const SPOKE_UP = anyOf(`
  (?:since|after|because|when|for) … (?:complain*|report(?:ed|ing)|rais(?:ed|ing)|flagg*|sp(?:oke|eaking) (?:up|out)|(?:went|going|spoke|speaking|talked|wrote) to hr|told hr|refus*|reject*|turn* (?:him|her) down|testif*|question(?:ed|ing)|object*|g[ai]v* (?:a statement|evidence)|union|witness),
  if i (?:\\w+ )?(?:complain|report|tell|told|speak|spoke|say anything|go to hr|went to hr|talk)*,
  my complaint, i (?:complained|reported|spoke up|flagged),
  i (?:\\w+ )?(?:flagged|reported|raised|complained|questioned|refused|objected|pointed out|filed|testified),
  complaint, investigation, (?:mention|tell|say|report)* … (?:anyone|anybody|anything),
  (?:make|made|making) (?:noise|waves|trouble), spe?[ao]k* (?:up|out),
  (?:keep|stay)* (?:quiet|silent|my mouth), (?:drop|withdraw)* (?:it|the|my) (?:complaint|report),
  (?:went|go|going) to hr, snitch*, regulator, inspector, ethics, compliance, complained,
  turned (?:\\w+ )?down, drop it, keep my job,
  (?:after|since|because) i (?:asked|said|told|took|joined|supported|backed|challenged|would not|did not|declined),
  union, grievance, hotline, tribunal, labou?r (?:board|office|department), osha, lawyer, witness*,
  over (?:his|her|their) head, survey, honest*, feedback, escalat*
`);

export const REPRISAL = anyOf(`
  punish*, payback, revenge, get* back at, demot*, fire[ds]?, firing, sack*, lose my job, let go,
  (?:cut|reduc|slash)*, worst,
  (?:bad|poor|negative|low|terrible) (?:\\w+ )?(?:review|rating|appraisal|reference),
  (?:review|rating) (?:\\w+ )?(?:dropped|tanked), improvement plan, pip, written up, writ* me up,
  warning, exclud*, left out, sidelin*, cold*, ignor*,
  (?:stopped|nobody|no one) (?:\\w+ )?(?:talk|speak|invit)*, treat*,
  (?:taken|took|pulled|removed|dropped|moved|transferred) (?:me )?(?:off|from|away|to), reassign*,
  troublemaker, target*, my career, consequences, be sorry, night shifts?, disappeared,
  micromanag*, performance plan, suddenly, difficult for me, (?:not|never) last, warned, shifts,
  took away, ever since, no longer, (?:denied|lost|blocked|cancell?ed|withheld|revoked), or else,
  hint*, renew*, frozen out, nitpick*, pay for it, regret, now (?:i|my|he|she|they), has been,
  have been, halved, vanished, moved me, nights,
  my (?:job|hours|bonus|contract|promotion|rating|review), if i want, against me, since then,
  called in, last thing, layoff, redundan*
`);
