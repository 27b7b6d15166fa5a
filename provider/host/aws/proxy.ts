// Which requests go through a proxy. The rules are those of the aws provider, so that one setting serves both.
import type { Agent } from "node:http";
import { BlockList, isIP } from "node:net";
import { unescape } from "node:querystring";
import { learnSecrets } from "../engine/secrets";
import { variable } from "./environment";
import type { ConnectionSettings } from "./settings";

const NEVER_PROXIED = ["localhost", "127.0.0.0/8", "::1"];

interface Proxies {
  http?: string;
  https?: string;
  noProxy?: string;
}

function proxiesOf(settings: ConnectionSettings): Proxies {
  const fromEnvironment = (name: string) => variable(settings, name) ?? variable(settings, name.toLowerCase());
  const asUrl = (proxy?: string) => (!proxy || proxy.includes("://") ? proxy : `http://${proxy}`);
  return {
    http: asUrl(settings.httpProxy ?? fromEnvironment("HTTP_PROXY")),
    https: asUrl(settings.httpsProxy ?? fromEnvironment("HTTPS_PROXY") ?? settings.httpProxy),
    noProxy: settings.noProxy ?? fromEnvironment("NO_PROXY"),
  };
}

/** Does not quote the value, which may hold a password. */
export function proxyRefusal(settings: ConnectionSettings): string | undefined {
  const { http, https } = proxiesOf(settings);
  const isBad = (proxy?: string) => proxy && !(URL.canParse(proxy) && /^(https?|socks5h?):/i.test(proxy));
  const name = isBad(http) ? "httpProxy or HTTP_PROXY" : isBad(https) ? "httpsProxy or HTTPS_PROXY" : undefined;
  return name && `cannot use the proxy in ${name}. Give an http, https or socks5 URL, with any password URL-encoded`;
}

const agents = new Map<string, { httpAgent: Agent; httpsAgent: Agent }>();

/** `undefined` where no proxy is set, and then the library is not loaded. */
export function proxyAgents(settings: ConnectionSettings) {
  const proxies = proxiesOf(settings);
  if (!proxies.http && !proxies.https) return undefined;
  return agents.getOrInsertComputed(JSON.stringify(proxies), () => {
    const passwords = [proxies.http, proxies.https].map((proxy) => (proxy ? new URL(proxy).password : ""));
    learnSecrets([passwords, passwords.map((password) => unescape(password))]);
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs never need it
    const { ProxyAgent } = require("proxy-agent") as typeof import("proxy-agent");
    const getProxyForUrl = (url: string) => proxyFor(new URL(url), proxies) ?? "";
    return {
      // On a reused socket, the library would send a plain request without the proxy's password.
      httpAgent: new ProxyAgent({ keepAlive: false, getProxyForUrl }),
      httpsAgent: new ProxyAgent({ keepAlive: true, getProxyForUrl }),
    };
  });
}

/** The library's own choice reads only the environment, and takes `amazonaws.com` not to cover its subdomains. */
export function proxyFor(url: URL, { http, https, noProxy = "" }: Proxies): string | undefined {
  const isHttps = url.protocol === "https:";
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port || (isHttps ? "443" : "80");
  const entries = [...NEVER_PROXIED, ...noProxy.toLowerCase().split(/[\s,]+/)];
  if (entries.some((entry) => covers(entry, host, port))) return undefined;
  return isHttps ? https : http;
}

/** An entry is `*`, a domain, `.domain` for its subdomains only, an address or a CIDR range. A port may follow. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, name = entry, onlyPort = port] = (isIP(entry) ? null : /^\[?(.+?)\]?:(\d+)$/.exec(entry)) ?? [];
  if (name === "" || onlyPort !== port) return false;
  if (isIP(host)) return isInRange(host, name);
  return host === name || host.endsWith(`.${name.replace(/^\*?\./, "")}`);
}

function isInRange(host: string, range: string): boolean {
  const [family, allBits] = isIP(host) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const [, address = "", bits = allBits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(address) !== isIP(host) || Number(bits) > allBits) return false;
  const addresses = new BlockList();
  addresses.addSubnet(address, Number(bits), family);
  return addresses.check(host, family);
}
