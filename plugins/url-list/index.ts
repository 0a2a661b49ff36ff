import { type Candidate, defineDiscovery, translatable, z } from "../../src/plugin-api.ts";

export const urlList = defineDiscovery({
  type: "url_list",
  title: translatable("List of links"),
  description: translatable("Saves the pages at a fixed list of addresses."),

  config: z.object({
    urls: z
      .array(z.url({ protocol: /^https?$/ }).max(2000))
      .min(1)
      .max(100)
      .meta({
        title: translatable("Addresses"),
        description: translatable("The pages to read, each starting with http."),
      }),
  }),

  async discover({ config }): Promise<Candidate[]> {
    return [...new Set(config.urls)].map((url) => ({ key: url, url, title: url }));
  },
});
