import { createTables } from "../../db/migrations.js";

export const insights = createTables(
  `create table insight_turns (
    id text primary key, day text not null, topic text, outcome text not null,
    offline integer not null, duration_ms integer not null, rating text)`,
  `create index insight_turns_by_day on insight_turns (day)`,
  `create table insight_calls (
    id text primary key, day text not null, tool text not null, outcome text not null,
    duration_ms integer)`,
  `create index insight_calls_by_day on insight_calls (day)`,
);
