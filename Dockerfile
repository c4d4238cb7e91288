ARG BASE=docker.io/library/node:24-bookworm-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM ${BASE}
# Word pages and the summary are drawn with the machine's fonts. These have the widths of Word's usual ones.
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl python3 python3-venv \
      fontconfig fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea fonts-dejavu-core \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node /data /cache \
 && ln -s /app/dist/cli/main.js /usr/local/bin/underwright
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/rules rules
COPY --from=build /app/playbooks playbooks
COPY --from=build /app/samples samples
COPY --from=build /app/src/sandbox/guest src/sandbox/guest
RUN chmod +x dist/cli/main.js

USER node
ENV HOST=0.0.0.0 PORT=3000 UNDERWRIGHT_DATA_DIR=/data UNDERWRIGHT_CACHE_DIR=/cache
VOLUME /data /cache
EXPOSE 3000
ENTRYPOINT ["underwright"]
CMD ["serve"]
