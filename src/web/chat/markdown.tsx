import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Scroller } from "../ui/layout.js";

const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i;

/** A link says where it leads, because a model or a policy chose its words. */
function Link({ href = "", children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!WEB_ADDRESS.test(href) || !URL.canParse(href)) return children;
  const { host } = new URL(href);
  return (
    <>
      <a href={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
      {host && children !== href && <span className="muted"> ({host})</span>}
    </>
  );
}

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="heading">{children}</p>;
}

const COMPONENTS: Components = {
  a: Link,
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <Scroller label="Table">
      <table>{children}</table>
    </Scroller>
  ),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, Heading])),
};

/** HTML in the text is shown as text, and an image as its description. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
