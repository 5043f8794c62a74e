// Runs `langgraphjs dev` for LangGraph Studio. Its options pass through: npm run studio -- --port 2025
process.env.LANGGRAPH_CLI_NO_ANALYTICS = "1";
// That server keeps conversations as plain JSON under .langgraph_api.
process.umask(0o077);
process.argv.splice(2, 0, "dev", "--host", "127.0.0.1");
await import("@langchain/langgraph-cli/dist/cli/cli.mjs");
