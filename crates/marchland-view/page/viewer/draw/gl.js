// The little of WebGL that the map needs: textures, and shaders that fill a rectangle.

const GL = globalThis.WebGL2RenderingContext;

const CORNERS = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

export class Texture {
  width = 0;
  height = 0;
  /** @type {WebGLFramebuffer | undefined} */
  #framebuffer;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {"ids" | "pairs" | "quads" | "colours"} kind One, two or four integers a texel, or a colour that blends.
   */
  constructor(gl, kind) {
    this.gl = gl;
    this.handle = gl.createTexture();
    this.format = {
      ids: [GL.R32I, GL.RED_INTEGER, GL.INT],
      pairs: [GL.RG32I, GL.RG_INTEGER, GL.INT],
      quads: [GL.RGBA32I, GL.RGBA_INTEGER, GL.INT],
      colours: [GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE],
    }[kind];
    const filter = kind === "colours" ? GL.LINEAR : GL.NEAREST;
    this.#set([GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER], filter);
    this.#set([GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T], GL.CLAMP_TO_EDGE);
  }

  /** @param {number[]} names @param {number} value */
  #set(names, value) {
    this.gl.bindTexture(GL.TEXTURE_2D, this.handle);
    for (const name of names) this.gl.texParameteri(GL.TEXTURE_2D, name, value);
  }

  /** @param {number} width @param {number} height @param {ArrayBufferView | null} texels */
  fill(width, height, texels = null) {
    const [internal, layout, type] = this.format;
    Object.assign(this, { width, height });
    this.gl.bindTexture(GL.TEXTURE_2D, this.handle);
    this.gl.texImage2D(GL.TEXTURE_2D, 0, internal, width, height, 0, layout, type, texels);
    return this;
  }

  /**
   * Takes a picture that is to be seen at any size.
   * @param {ImageBitmap | ImageData} picture @param {[boolean, boolean]} repeats
   */
  show(picture, repeats) {
    Object.assign(this, { width: picture.width, height: picture.height });
    this.#set([GL.TEXTURE_MIN_FILTER], GL.LINEAR_MIPMAP_LINEAR);
    this.#set([GL.TEXTURE_WRAP_S], repeats[0] ? GL.REPEAT : GL.CLAMP_TO_EDGE);
    this.#set([GL.TEXTURE_WRAP_T], repeats[1] ? GL.REPEAT : GL.CLAMP_TO_EDGE);
    this.gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE, picture);
    this.gl.generateMipmap(GL.TEXTURE_2D);
    return this;
  }

  /**
   * Makes this, or a corner of it, what is drawn into. It only ever grows.
   * @param {number} width @param {number} height
   */
  target(width, height) {
    const { gl } = this;
    const room = (/** @type {number} */ side) => Math.ceil(side / 128) * 128;
    if (width > this.width || height > this.height) {
      this.fill(Math.max(room(width), this.width), Math.max(room(height), this.height));
    }
    this.#framebuffer ??= gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, this.handle, 0);
    gl.viewport(0, 0, width, height);
  }

  dispose() {
    this.gl.deleteTexture(this.handle);
  }
}

/** A fragment shader that fills the viewport. */
export class Pass {
  #program;

  /** @param {WebGL2RenderingContext} gl @param {string} source */
  constructor(gl, source) {
    this.gl = gl;
    this.#program = gl.createProgram();
    const shaders = [CORNERS, source].map((text, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(index ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER));
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
      return shader;
    });
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, GL.LINK_STATUS) && !gl.isContextLost()) {
      const log = gl.getShaderInfoLog(shaders[1]) || gl.getProgramInfoLog(this.#program);
      throw new Error(`The graphics driver refused a shader: ${log}`);
    }
  }

  /** @param {Record<string, Texture | number | number[]>} uniforms Numbers are floats, alone or in twos or fours. */
  draw(uniforms) {
    const { gl } = this;
    gl.useProgram(this.#program);
    let unit = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      const place = gl.getUniformLocation(this.#program, name);
      if (value instanceof Texture) {
        gl.activeTexture(GL.TEXTURE0 + unit);
        gl.bindTexture(GL.TEXTURE_2D, value.handle);
        gl.uniform1i(place, unit++);
      } else if (typeof value === "number") gl.uniform1f(place, value);
      else if (value.length === 2) gl.uniform2fv(place, value);
      else gl.uniform4fv(place, value);
    }
    gl.drawArrays(GL.TRIANGLES, 0, 3);
  }
}
