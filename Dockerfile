# The full image has the compiler that SQLite's addon needs when no prebuilt one fits.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
# The encoder's runtime is kept, for this platform only. Its install script would fetch CUDA.
RUN ONNXRUNTIME_NODE_INSTALL=skip npm ci \
  && npm pkg set "dependencies.onnxruntime-node=$(node -p 'require("onnxruntime-node/package.json").version')" \
  && npm pkg delete devDependencies.onnxruntime-node peerDependencies peerDependenciesMeta \
  && npm prune --omit=dev --ignore-scripts \
  && find node_modules/onnxruntime-node/bin -mindepth 3 -maxdepth 3 \
    ! -path "*/linux/$(node -p process.arch)" -exec rm -r {} +
# Where the hub cannot be reached, give a mirror, or HRDESK_ENCODER=off for an image without it.
ARG HF_ENDPOINT
ARG HRDESK_ENCODER
RUN mkdir cache && XDG_CACHE_HOME=/app/cache node dist/cli/hrdesk.js setup

FROM node:24-bookworm-slim
ENV NODE_ENV=production HRDESK_HOME=/data XDG_CACHE_HOME=/app/cache
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/cache cache
COPY --from=build /app/dist dist
COPY --from=build /app/demo demo
COPY --from=build /app/evals evals
COPY --from=build /app/src/hr src/hr
RUN install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/cli/hrdesk.js"]
CMD ["serve", "--host", "0.0.0.0"]
