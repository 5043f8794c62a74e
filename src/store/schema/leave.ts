export interface LeaveTables {}
