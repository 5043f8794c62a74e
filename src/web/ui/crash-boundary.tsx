import { Component, type ReactNode } from "react";
import { Problem } from "./states.js";

/** Keeps a fault in one part from blanking the page, such as a screen that could not be fetched. */
export class CrashBoundary extends Component<{ fallback?: ReactNode; children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    if (this.props.fallback !== undefined) return this.props.fallback;
    return (
      <div className="page">
        <Problem
          error={new Error("This screen could not be shown.")}
          retry={() => location.reload()}
        />
      </div>
    );
  }
}
