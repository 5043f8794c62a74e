export interface SupportTables {}
