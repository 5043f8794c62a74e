/** A fetch that keeps cookies, as a browser does for one host, and follows no redirect. */
export function cookieJar() {
  const cookies = new Map<string, string>();
  const header = () => [...cookies].map((pair) => pair.join("=")).join("; ");
  async function visit(url: string | URL, init: RequestInit = {}) {
    const response = await fetch(url, {
      ...init,
      redirect: "manual",
      headers: { cookie: header(), ...init.headers },
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  }
  return { visit, header };
}
