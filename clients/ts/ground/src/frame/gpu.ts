/** What draws for a context. WebKit on Linux says "Apple GPU" whatever it has, so there this is undefined. */
export function gpuName(gl: WebGLRenderingContext | WebGL2RenderingContext): string | undefined {
  let name = String(gl.getParameter(gl.RENDERER));
  // Firefox has the name there, and warns of the extension.
  const info = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  if (info) name = String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL));
  return name === "Apple GPU" && /Linux/.test(navigator.userAgent) ? undefined : name;
}

/**
 * Mesa's llvmpipe ignores `textureGrad`'s gradients when it filters anisotropically. Where neighbouring pixels read
 * far apart, as at a turned cell's edge, it then reads the whole texture, and a frame takes minutes.
 */
export function mayFilterAnisotropically(gl: WebGLRenderingContext | WebGL2RenderingContext): boolean {
  const name = gpuName(gl);
  return name !== undefined && !name.includes("llvmpipe");
}
