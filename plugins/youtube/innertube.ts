import type { Innertube } from "youtubei.js";
import type { Web } from "../../src/plugin-api.ts";

export async function openInnertube(web: Web): Promise<Innertube> {
  const { Innertube, Log } = await import("youtubei.js");

  // It would print a warning for each part of an answer that is new to it.
  Log.setLevel(Log.Level.NONE);

  return Innertube.create({
    fetch: fetchThrough(web),
    // The player script is only for media addresses, and using it means running YouTube's code.
    retrieve_player: false,
    retrieve_innertube_config: false,
    generate_session_locally: true,
    enable_session_cache: false,
  });
}

function fetchThrough(web: Web): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const headers = Object.fromEntries(request.headers);
    const { status, bytes } = await web.request(
      request.url,
      request.method === "POST" ? { method: "POST", headers, body: await request.text() } : { headers },
    );

    return new Response(bytes.length > 0 ? new Uint8Array(bytes) : null, { status });
  };
}
