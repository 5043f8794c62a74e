import type { EventEmitter } from "node:events";
import type { z } from "zod";
import type { HostEvents } from "../agent/events.js";
import type { Clock } from "../common/dates.js";
import type { Log } from "../common/log.js";
import type { Database } from "../db/database.js";
import type { TableRules } from "../db/personal-data.js";
import type { Tables } from "../db/tables.js";
import type { Importer } from "../import/importer.js";
import type { Tool } from "../pipeline/tool.js";
import type { SemanticScorer } from "../search/embeddings.js";
import type { Encoder } from "../search/encoder/encoder.js";
import type { People } from "./people/employee.js";
import type { CompanySettings } from "./people/settings.js";
import type { Phrasebook } from "./phrasing.js";

/** All that the rest of hrdesk knows of one folder here. hr/index.ts lists them. */
export interface Capability {
  /** Its sections of hrdesk.json. */
  settings?: Record<string, z.ZodType>;
  /** Whose rows are whose, for export and erasure. */
  tables: TableRules;
  /** How people ask for its tools: a text file, by its path from this folder. */
  examples?: string;
  /** Loaded only when the demo company is brought up to date. */
  demo?(): Promise<Demo>;
  /** By the kind that `hrdesk import` names. Each is loaded only when a file is imported. */
  importers?: Record<string, () => Promise<{ importer: Importer }>>;
  /** Called once in a process. Whatever else it returns is shared, as `core.hr().<name>`. */
  open(deps: Deps): { tools: readonly Tool[]; phrasebook?: Phrasebook };
}

/** What a capability is built from. `Sections` are the settings that it reads. */
export interface Deps<Sections = unknown> {
  readonly config: { clock: Clock; settings: { company: CompanySettings } & Sections };
  /** The demo company is being served, because no employees have been imported. */
  readonly demo: boolean;
  /** Where this company's files go. The demo's are apart from real ones. */
  readonly folder: string;
  readonly database: Database;
  readonly people: People;
  readonly log: Log;
  readonly events: EventEmitter<HostEvents>;
  /** Undefined when it is off, missing or broken. */
  encoder(): Promise<Encoder | undefined>;
  /** Undefined when there is neither an embeddings endpoint nor the encoder. */
  semantic(): Promise<SemanticScorer | undefined>;
  onClose(work: () => unknown): void;
}

export type Rows = { [Table in keyof Tables]?: readonly Tables[Table][] };

/** A capability's part of the demo company, as of `today`. It is seeded again each month. */
export interface Demo {
  /** Rows that exist stay as they are, because using the demo changes them. */
  rows?(today: string): Rows;
  /** Runs once every capability's rows are in. */
  seed?(deps: Deps, today: string): Promise<void>;
}
