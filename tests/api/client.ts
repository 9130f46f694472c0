// Plays a game with nothing but the types generated from the OpenAPI document.
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

async function ok<T>(call: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

export async function play(baseUrl: string): Promise<[string, string | undefined, number]> {
  const api = createClient<paths>({ baseUrl });
  const game = await ok(api.POST("/api/v1/games", { body: { preset: "beginner", no_guess: true } }));
  const { id = "", watch_id } = game;
  const params = { path: { id } };
  let status = game.status;
  while (status === "ready" || status === "playing") {
    const { row, col } = await ok(api.POST("/api/v1/games/{id}/hint", { params }));
    const moves = [{ action: "pause" as const }, { action: "reveal" as const, row, col }];
    ({ status } = await ok(api.POST("/api/v1/games/{id}/moves", { params, body: { moves } })));
  }
  const { error } = await api.POST("/api/turn", { body: { game_id: id, row: 0, col: 0 } });
  const { ending, metrics } = await ok(api.GET("/api/v1/watch/{watch_id}/review", { params: { path: { watch_id } } }));
  return [ending, error?.code, metrics.solved_bbbv / metrics.bbbv];
}
