import type { Concept } from "./concept.js";

export const WORKPLACE: readonly Concept[] = [
  {
    names: "laptop, computer, hardware, equipment, device, macbook",
    cues: "monitor, machine, pc, mac, keyboard, screen, headset, tablet, thinkpad, ipad, imac, mouse, display, headphones, webcam, charger, dock, gear, kit, gadget, tech setup, rig, specs, ram, windows, linux, desktop, stylus",
  },
  {
    names: "phone, mobile, smartphone, cellphone, iphone, android",
    cues: "handset, sim, data plan, cell",
  },
  { names: "broadband, wifi, wi fi, internet connection, internet bill" },
  {
    names: "internet use, internet usage, browsing, website, web site, use of internet",
    cues: "internet, surf, online, netflix, youtube, streaming, torrent, web history, sites, browse, browser, web, office connection, office network, office wifi, watch videos",
  },
  {
    names: "virus, malware, phishing, attachment, spam, ransomware",
    cues: "suspicious, dodgy, scam, clicked, trojan, infected, strange email, weird email, unknown sender, sketchy, fishy, spoof, pop ups, compromised",
  },
  {
    names: "coworking, co working, shared office",
    cues: "wework, hot desk, rent desk, rented desk, day pass, shared workspace, rent office, regus",
  },
  {
    names: "desk, chair, ergonomic, workstation, workspace, furniture",
    cues: "back pain, bad back, for back, posture, table, standing, neck, wrist, rsi, backache, back hurts, sore back, sitting, seat, footrest, drawer, cabinet, locker, cubicle",
  },
  {
    near: ["laptop"],
    names: "damage, repair, broken, stolen, theft, lost device, lose it",
    cues: "broke, lost, lose, spill, cracked, dropped, smashed, shattered, spilt, misplaced, nicked, robbed, stopped working, not working, wrecked, ruined, fix, replace, replacement",
  },
  {
    names: "security, vpn, cybersecurity, data breach",
    cues: "hacked, secure, protect, safe, breach",
  },
  {
    near: ["security"],
    names: "password, passphrase, passcode",
    cues: "login, log in, credentials, sign in, logon",
  },
  {
    near: ["security"],
    names: "two factor, 2fa, mfa, multi factor, otp, authenticator",
    cues: "two step, 2 step, second step, verification code, one time code, yubikey",
  },
  {
    near: ["security"],
    names: "encryption, encrypt, filevault, bitlocker",
    cues: "scramble, hard drive, disk, ssd",
  },
  {
    near: ["damage"],
    names: "find my device, find my mac, find my iphone, remote wipe",
    cues: "trace, locate, track down, gone missing, went missing, misplaced, wipe",
  },
  { names: "artificial intelligence, generative ai, chatgpt, llm", cues: "ai, copilot, chatbot" },
  {
    names: "email, e mail, inbox, mailbox, mail",
    cues: "gmail, outlook, e mails, correspondence, work address, company address",
  },
  {
    names: "slack, chat, instant message, channel, messaging",
    cues: "dm, direct message, ping, microsoft teams, whatsapp, private message",
  },
  {
    names: "availability, do not disturb, slack status, response time",
    cues: "heads down, focus, deep work, interrupted, disturbed, busy, offline, reachable, afk, stepping out, step out, green dot, not be pinged, reply quickly",
  },
  {
    names: "status update, progress update, weekly update, posts update, status report",
    cues: "recap, summary of week, weekly report, weekly summary, what i did, accomplished, in loop, keep posted, progress",
  },
  {
    names: "transparency, transparent, openness, public channel, publicly",
    cues: "visible, in open, everyone see, everybody see, others see",
  },
  { incidental: true, names: "calendar", cues: "schedule, diary, agenda" },
  {
    names:
      "video call, video link, video option, video chat, voice call, conference call, calling into",
    cues: "zoom, dial in, call in, google meet, hangout, skype, camera on, join remotely, webex",
  },
  {
    names: "guest, visitor, visiting",
    cues: "bring friend, friend come, friend visit, friend over, outsider, tag along, show around, drop by, stop by, plus one, bring someone, bring somebody",
  },
  {
    near: ["travel"],
    names: "staying nearby, guest house",
    cues: "where to stay, somewhere to stay, put up, lodge",
  },
  { names: "pet, dog, cat, animal", cues: "puppy" },
  {
    names: "office address, location, directions",
    cues: "located, where is office, get to office, how to reach, find office, nearest station, which floor, building, map, whereabouts, get there, get here",
  },
  { incidental: true, names: "office, workplace, premises, headquarters, hq" },
  {
    names: "key card, access card, badge, door code, pin code, entry, main door, door keys",
    cues: "locked out, get into building, get into office, keys, keypad, fob, swipe, unlock, let myself in, door, entrance",
  },
  {
    names: "printer, printing, scanner, copier, photocopier, fax",
    cues: "print, scan, photocopy, xerox, printout, hard copy",
  },
  {
    names: "hackathon, hack week, hack day, innovation day",
    cues: "own ideas, pet project, experiment, tinker, 20 time, whatever we want, whatever i want, fun project, innovation",
  },
  {
    names: "stationery, supplies",
    cues: "pen, notebook, sticky note, marker, pencil, paper, stapler, run out, post it, notepad, envelope, scissors, tape, whiteboard, tissue, toiletries, ran out, running low, restock, out of stock, we out of",
  },
  {
    incidental: true,
    names: "noise, noisy, loud, quiet, shouting",
    cues: "music, distracting, concentrate",
  },
  {
    names: "core values, company values, culture, principles, mission",
    cues: "stand for, believe in, ethos, philosophy, beliefs, care about, motto, vision statement, guiding",
  },
  { names: "policy change, changes to policies, change to handbook, amendment" },
];
