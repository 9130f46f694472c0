// The module that `build/wasm.js` makes from the Rust in `src`.

type Exports = {
  new_game(request: string, key: Uint8Array, nowMs: number): number;
  load_game(saved: string, key: Uint8Array, nowMs: number): number;
  is_live(game: number): boolean;
  live_bytes(): number;
  act(game: number, name: string, row: number, col: number, nowMs: number): boolean;
  refusal(game: number, name: string, row: number, col: number): string;
  status(game: number): string;
  rows(game: number): string;
  changes(game: number): string;
  describe(game: number, nowMs: number): string;
  save(game: number): string;
  game_hint(game: number, language: string): string;
  game_analysis(game: number): Float64Array;
  review(game: number, language: string): string;

  analyze(lines: string, mines: number, trustFlags: boolean): Float64Array;
  hint(lines: string, mines: number, trustFlags: boolean, effort: number, language: string): string;
  hint_sentences(language: string): string;
  self_play(request: string, games: number): string;

  generate(request: string, key: Uint8Array): string;
  write_board(request: string, format: string): Uint8Array;
  metrics(request: string): string;
  read_boards(file: Uint8Array, stated: string, several: boolean, language: string): string;
};

export type Engine = Exports & { initSync(from: { module: WebAssembly.Module }): { memory: WebAssembly.Memory } };

/** The WebAssembly, compressed, in base64. */
export const packed: string;

/** A fresh copy of wasm-bindgen's glue, which `initSync` joins to an instance of its own. */
export function glue(): Engine;
