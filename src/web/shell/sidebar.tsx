import { LogOut, SquarePen, SunMoon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { screensFor } from "../capabilities.js";
import type { Screen } from "../capability.js";
import { History } from "../chat/history.js";
import { post, useSession } from "../lib/http.js";
import { useAction } from "../lib/tools.js";
import logo from "../logo.svg";
import { IconButton } from "../ui/layout.js";
import { Avatar } from "../ui/marks.js";
import { Problem } from "../ui/states.js";

export function Brand(): ReactNode {
  return (
    <span className="row brand">
      <img src={logo} alt="" width={28} height={28} /> hrdesk
    </span>
  );
}

export function Sidebar({ onLeave }: { onLeave?: () => void }): ReactNode {
  const { user } = useSession();
  const [location] = useLocation();
  const screens = screensFor(user);
  const managed = screens.filter(({ section }) => section === "Manage");
  const link = ({
    path,
    label,
    icon: Icon,
  }: Pick<Screen, "path" | "label" | "icon">): ReactNode => (
    <Link
      key={path}
      href={path}
      className="row nav-link"
      aria-current={location === path || location.startsWith(`${path}/`) ? "page" : undefined}
      onClick={onLeave}
    >
      <Icon /> {label}
    </Link>
  );
  return (
    <>
      <nav aria-label="Main">
        {link({ path: "/", label: "New chat", icon: SquarePen })}
        {screens.filter(({ section }) => section === "You").map(link)}
        {managed.length > 0 && <p className="nav-heading">Manage</p>}
        {managed.map(link)}
        <History onLeave={onLeave} />
      </nav>
      <Account />
    </>
  );
}

function Account(): ReactNode {
  const { user, demo } = useSession();
  const signOut = useAction(async () => {
    await post("/auth/logout");
    location.replace("/");
  });
  return (
    <>
      <Problem error={signOut.error} />
      <div className="account row">
        <Avatar name={user.name} />
        <span className="grow">
          <strong className="clip">{user.name}</strong>
          <small>{user.id}</small>
        </span>
        <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
        {!demo && <IconButton icon={LogOut} label="Sign out" onClick={() => signOut.run()} />}
      </div>
    </>
  );
}

const THEME_KEY = "hrdesk:theme";

/** Until a theme is chosen, the page follows the device. */
export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME_KEY) ?? "";
}

function switchTheme(): void {
  const device = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (localStorage.getItem(THEME_KEY) && localStorage.getItem(THEME_KEY) !== device)
    localStorage.removeItem(THEME_KEY);
  else localStorage.setItem(THEME_KEY, device === "dark" ? "light" : "dark");
  applyTheme();
}
