export interface PolicyTables {}
