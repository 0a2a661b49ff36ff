import { z } from "zod";
import { type Proxies, readProxy } from "../src/io/net/proxy.ts";

type Environment = Record<string, string | undefined>;

const proxyAddress = z
  .string()
  .refine(
    readProxy,
    "must be an http://, https:// or socks5:// address such as http://user:password@proxy.example.com:3128, with any / ? or # in the password written as %2F, %3F or %23",
  )
  .transform(readProxy)
  .optional();

export const proxyVariables = z.object({
  HTTPS_PROXY: proxyAddress,
  HTTP_PROXY: proxyAddress,
  NO_PROXY: z.string().default(""),
});

/** The proxy variables may be written in either case. If both are set, lower case wins, as in other programs. */
export function withUpperCaseProxies(environment: Environment): Environment {
  const result = { ...environment };

  for (const name of Object.keys(proxyVariables.shape)) {
    const lower = name.toLowerCase();
    if (lower in result) result[name] = result[lower] || result[name];
    delete result[lower];
  }

  return result;
}

export function proxySettings(env: z.output<typeof proxyVariables>): Proxies | undefined {
  const https = env.HTTPS_PROXY ?? env.HTTP_PROXY;

  return https && { https, http: env.HTTP_PROXY, except: env.NO_PROXY.split(/[,;\s]+/).filter(Boolean) };
}
