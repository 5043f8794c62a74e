export interface PolicyTables {
  policy_documents: {
    /** Empty for a document that applies to everyone. */
    country: string;
    /** The file or folder that was imported. */
    origin: string;
    /** Where the file was, which is how a later import knows it again. */
    location: string;
    source: string;
    /** JSON. */
    passages: string;
  };
  embeddings: {
    /** A hash of the model's name and the text. */
    id: string;
    /** 32-bit floats, in base64. */
    vector: string;
  };
}
