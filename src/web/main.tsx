import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { applyTheme } from "./lib/theme.js";

applyTheme();
createRoot(document.getElementById("root")!).render(<App />);
