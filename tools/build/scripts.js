import { build } from "vite";

// Foundry stores a sheet's class name, and names hooks after it.
const keepNames = { class: true, function: false };

/** @type {(root: string, entry: string, outDir: string, name: string, forFoundry: boolean, mode?: string) => Promise<unknown>} */
export const bundle = (root, entry, outDir, name, forFoundry, mode = "production") =>
  build({
    root,
    mode,
    configFile: false,
    logLevel: "warn",
    base: "./",
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      sourcemap: forFoundry,
      minify: forFoundry,
      modulePreload: false,
      lib: { entry, formats: ["es"], fileName: () => name },
      rolldownOptions: {
        output: {
          minify: forFoundry && {
            mangle: { keepNames },
            compress: { keepNames },
            codegen: { removeWhitespace: true },
          },
          comments: !forFoundry,
          chunkFileNames: "chunks/[name]-[hash].js",
          // All that start-up needs comes as one file, and not as thirty.
          codeSplitting: forFoundry && { groups: [{ name: "start", tags: ["$initial"] }] },
        },
      },
    },
  });
