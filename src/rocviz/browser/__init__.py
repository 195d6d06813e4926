"""The JavaScript and CSS that run a figure, and the bundles that esbuild makes of them."""
