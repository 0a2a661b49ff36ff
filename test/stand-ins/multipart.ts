export function isMultipart(request) {
  return request.headers["content-type"]?.startsWith("multipart/form-data") ?? false;
}

/** Written by hand because grammY leaves file names unquoted, which `Response.formData()` refuses. */
export function parseMultipart(request, body) {
  const boundary = /boundary="?([^";]+)/.exec(request.headers["content-type"])?.[1];
  const delimiter = `\r\n--${boundary}`;
  const fields = {};
  const files = {};

  let start = body.indexOf(`--${boundary}`) + `--${boundary}`.length;
  for (let end = body.indexOf(delimiter, start); end !== -1; end = body.indexOf(delimiter, start)) {
    const part = body.subarray(start, end);
    const headEnd = part.indexOf("\r\n\r\n");
    const head = part.subarray(0, headEnd).toString();
    const bytes = part.subarray(headEnd + 4);
    const field = /;\s*name="([^"]*)"/.exec(head)?.[1];
    const fileName = /;\s*filename=(?:"([^"]*)"|([^\r;]*))/.exec(head);

    if (fileName) files[field] = { name: fileName[1] ?? fileName[2], bytes };
    else fields[field] = bytes.toString();

    start = end + delimiter.length;
  }

  return { fields, files };
}
