import { createTables } from "../../db/migrations.js";

export const caseReaders = createTables(
  `alter table cases add column anonymous integer not null default 0`,
  `create table case_readers (
    case_id text not null, handler_id text not null, employee_id text not null, access text not null,
    primary key (case_id, handler_id))`,
);
