FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/* \
    && useradd --system sapeur && install -d -o sapeur /data
COPY --from=build /source/target/release/sapeur /usr/local/bin/
USER sapeur
ENV SAPEUR_LISTEN=0.0.0.0:8080 SAPEUR_DATABASE=/data/sapeur.db
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["curl", "-fsS", "http://127.0.0.1:8080/health"]
ENTRYPOINT ["sapeur"]
CMD ["serve"]
