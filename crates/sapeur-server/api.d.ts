// Generated from the OpenAPI document by `npm run types`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Action: "reveal" | "flag" | "unflag" | "chord" | "pause" | "resume" | "resign";
        Admission: "invited" | "open";
        Alternative: components["schemas"]["Cell"] & {
            probability: number;
        };
        Analysis: {
            mines: components["schemas"]["Cell"][];
            probability: (number | null)[][];
            safe: components["schemas"]["Cell"][];
            wrong_flags: components["schemas"]["Cell"][];
        };
        Applied: "applied";
        Batch: {
            batch_id?: string | null;
            first_move?: number | null;
            if_version?: number | null;
            moves: components["schemas"]["Move"][];
            player?: string | null;
            sender?: string | null;
            since_version?: number | null;
        };
        BatchResult: components["schemas"]["Update"] & {
            results: components["schemas"]["MoveResult"][];
        };
        Candidate: components["schemas"]["Cell"] & {
            exact: boolean;
            games: number | null;
            interval95: number[] | null;
            probability: number;
            win_chance: number;
        };
        Cell: {
            col: number;
            row: number;
        };
        Change: {
            col: number;
            row: number;
            value: string;
        };
        Contest: {
            boards: number;
            closes_at: string | null;
            deal: components["schemas"]["Deal"];
            entry: components["schemas"]["Admission"];
            first_click: components["schemas"]["FirstClick"];
            height: number;
            hints: boolean;
            id?: components["schemas"]["SecretId"];
            kind: components["schemas"]["ContestKind"];
            mines: number;
            next_watch_id?: components["schemas"]["WatchId"];
            no_guess: boolean;
            now: string;
            opens_at: string | null;
            previous_watch_id?: components["schemas"]["WatchId"];
            standings: components["schemas"]["Standing"][];
            start: components["schemas"]["Cell"];
            state: components["schemas"]["ContestState"];
            title: string;
            watch_id: components["schemas"]["WatchId"];
            width: number;
        };
        ContestKind: "contest" | "race" | "daily";
        ContestSetup: {
            boards?: number | null;
            closes_at?: string | null;
            deal?: components["schemas"]["Deal"] | null;
            entry?: components["schemas"]["Admission"] | null;
            first_click?: components["schemas"]["FirstClick"] | null;
            height?: number | null;
            hints?: boolean | null;
            mines?: number | null;
            no_guess?: boolean | null;
            opens_at?: string | null;
            preset?: components["schemas"]["Preset"] | null;
            race?: boolean | null;
            start?: components["schemas"]["Start"] | null;
            title?: string | null;
            width?: number | null;
        };
        ContestState: "waiting" | "open" | "closed";
        Deal: "same" | "own";
        Ending: "won" | "first_click" | "forced_guess" | "needless_guess" | "mine" | "wrong_flag" | "too_complex" | "resigned" | "unfinished" | "ungraded";
        Entrant: {
            contest: components["schemas"]["WatchId"];
            games: components["schemas"]["EntrantGame"][];
            name: string;
            number: number;
        };
        EntrantGame: {
            board: number;
            elapsed_ms: number;
            opened: number;
            status: components["schemas"]["Status"];
            watch_id: components["schemas"]["WatchId"];
        };
        ErrorCode: "invalid_json" | "not_an_object" | "missing_field" | "wrong_type" | "out_of_range" | "invalid_field" | "conflicting_fields" | "invalid_seed" | "too_long" | "board_too_large" | "no_room_for_opening" | "too_dense" | "unreadable_file" | "not_a_game" | "unsupported_mode" | "missing_id" | "malformed_id" | "unknown_game" | "unknown_contest" | "unknown_entrant" | "no_such_board" | "no_daily" | "no_such_route" | "organiser_only" | "entrant_removed" | "no_pause" | "no_hints" | "contest_not_open" | "contest_closed" | "contest_not_closed" | "contest_full" | "name_taken" | "wrong_method" | "request_timeout" | "game_over" | "already_open" | "flagged" | "stale_version" | "too_many_moves" | "game_not_over" | "body_too_large" | "impossible" | "too_complex" | "rate_limited" | "too_many_streams" | "game_damaged" | "internal" | "no_layout" | "busy" | "storage_unavailable" | "storage_full";
        Evidence: {
            conflict?: components["schemas"]["Cell"][];
            mine_total?: boolean;
            mines?: components["schemas"]["Cell"][];
            needs_total?: boolean;
            safe?: components["schemas"]["Cell"][];
            signs_in_doubt?: string[];
        };
        Failure: components["schemas"]["Evidence"] & {
            code: components["schemas"]["ErrorCode"];
            error: string;
            sentence?: components["schemas"]["Phrase"];
        };
        FirstClick: "any" | "safe" | "opening";
        Format: "text" | "json" | "mbf" | "tatham" | "link" | "discord";
        Game: components["schemas"]["WatchedGame"] & {
            id: components["schemas"]["GameId"];
            next_id?: components["schemas"]["GameId"];
        };
        GameContest: {
            board: number;
            entrant: number;
            hints: boolean;
            watch_id: components["schemas"]["WatchId"];
        };
        GameId: string;
        GameInfo: {
            completed: boolean;
            field: string[][];
            game_id: components["schemas"]["GameId"];
            height: number;
            mines_count: number;
            width: number;
        };
        Grade: "first_click" | "safe" | "forced_guess" | "needless_guess" | "mine" | "too_complex";
        Guess: {
            candidates?: components["schemas"]["Candidate"][];
            cells: components["schemas"]["Cell"][];
            progress: number | null;
            safest: number;
            why: components["schemas"]["Why"];
            win_chance: number | null;
        };
        Health: {
            status: string;
        };
        Hesitation: {
            complete: boolean;
            mines: components["schemas"]["Cell"][];
            move: number;
            safe: components["schemas"]["Cell"][];
            sentence: components["schemas"]["Phrase"];
            waited_ms: number;
        };
        Highlight: {
            mines: components["schemas"]["Cell"][];
            numbers: components["schemas"]["Cell"][];
        };
        Hint: components["schemas"]["Cell"] & {
            because: components["schemas"]["Cell"][];
            flagged: boolean;
            guess: components["schemas"]["Guess"] | null;
            highlight: components["schemas"]["Highlight"];
            kind: components["schemas"]["HintKind"];
            mines: components["schemas"]["Cell"][];
            probability: number;
            sentences: components["schemas"]["Phrase"][];
            steps: components["schemas"]["Step"][];
            text: string;
        };
        HintKind: "safe" | "guess";
        Import: {
            kind: "layout";
            layout: string[];
            notes?: components["schemas"]["Phrase"][];
            start: components["schemas"]["Cell"] | null;
        } | (components["schemas"]["Position"] & {
            notes?: components["schemas"]["Phrase"][];
        } & {
            kind: "position";
        });
        JoinRequest: {
            join_id?: string | null;
            name: string;
        };
        Loss: {
            chord: components["schemas"]["Cell"] | null;
            mine: components["schemas"]["Cell"];
            wrong_flags: components["schemas"]["Cell"][];
        };
        Mark: "safe" | "guess" | "mine" | "clue";
        MaybeCell: {
            col?: number;
            row?: number;
        };
        Metrics: {
            bbbv: number;
            islands: number;
            openings: number;
            zini: number;
        };
        Move: {
            action: components["schemas"]["Action"];
            ago_ms?: number | null;
            col?: number | null;
            row?: number | null;
        };
        MoveResult: components["schemas"]["Applied"] | components["schemas"]["Refusal"];
        NamedCell: components["schemas"]["Cell"] & {
            mark?: components["schemas"]["Mark"];
            value?: number;
        };
        NewEntrant: {
            id: components["schemas"]["SecretId"];
            name: string;
            number: number;
        };
        NewGameRequest: {
            height: number;
            mines_count: number;
            width: number;
        };
        NextGame: {
            id?: string | null;
            watch_id?: string | null;
        };
        Number: components["schemas"]["Cell"] & {
            needs: number;
            value: number;
        };
        OpenRequest: {
            countdown?: number | null;
        };
        Origin: "random" | "seed" | "layout";
        Pattern: {
            name: components["schemas"]["PatternName"];
            numbers: components["schemas"]["Number"][];
            reduced: boolean;
        };
        PatternName: "1-1" | "1-2" | "1-2-1" | "1-2-2-1";
        Phrase: {
            key: string;
            values: {
                [key: string]: components["schemas"]["PhraseValue"];
            };
        };
        PhraseValue: number | string | {
            chance: number;
        } | components["schemas"]["NamedCell"] | components["schemas"]["Phrase"] | unknown[];
        Position: {
            height: number;
            mines: number;
            rows: string[];
            width: number;
        };
        Preset: "beginner" | "intermediate" | "expert";
        Progress: {
            assisted: boolean;
            elapsed_ms: number;
            next_watch_id?: components["schemas"]["WatchId"];
            paused: boolean;
            paused_ms: number;
            players: number;
            ranked: boolean;
            status: components["schemas"]["Status"];
            version: number;
        };
        Question: {
            height: number;
            mines: number;
            rows: string[];
            trust_flags?: boolean | null;
            width: number;
        };
        Refusal: "game_over" | "off_board" | "already_open" | "flagged" | "not_flagged" | "not_open" | "flags_mismatch" | "nothing_to_open" | "already_paused" | "not_paused";
        Replay: {
            format: components["schemas"]["ReplayFormat"];
            graded: boolean;
            mode: string | null;
            player: string | null;
            program: string | null;
        };
        ReplayFormat: "avf" | "rmv" | "evf" | "rawvf";
        Report: components["schemas"]["Analysis"] & {
            hint: components["schemas"]["Hint"] | null;
        };
        Review: components["schemas"]["ReviewSoFar"] & {
            layout: string[];
            metrics: components["schemas"]["ReviewMetrics"];
        };
        ReviewMetrics: components["schemas"]["Metrics"] & components["schemas"]["Score"];
        ReviewMove: components["schemas"]["ReviewedMove"] & {
            changes: components["schemas"]["Change"][];
        };
        ReviewSoFar: {
            assisted: boolean;
            ending: components["schemas"]["Ending"];
            height: number;
            hesitations: components["schemas"]["Hesitation"][];
            layout: string[] | null;
            loss: components["schemas"]["Loss"] | null;
            metrics: components["schemas"]["ReviewMetrics"] | null;
            mines: number;
            moves: components["schemas"]["ReviewMove"][];
            origin: components["schemas"]["Origin"];
            player_version: number;
            ranked: boolean;
            replay?: components["schemas"]["Replay"];
            sentences: components["schemas"]["Phrase"][];
            start: components["schemas"]["Cell"] | null;
            status: components["schemas"]["Status"];
            survival: number | null;
            text: string;
            width: number;
        };
        ReviewedMove: components["schemas"]["MaybeCell"] & {
            action: string;
            advice?: components["schemas"]["Phrase"][];
            best?: components["schemas"]["Alternative"];
            elapsed_ms: number;
            grade?: components["schemas"]["Grade"];
            probability?: number;
            regret?: number;
            safest?: number;
            wrong_flag?: boolean;
        };
        Rule: "flags" | "full" | "satisfied" | "overlap" | "subset" | "proved" | "group" | "total" | "found" | "remainder" | "first_click";
        Score: {
            bbbv_per_second: number | null;
            chords: number;
            clicks: number;
            efficiency: number;
            elapsed_ms: number;
            left_clicks: number;
            paused_ms: number;
            right_clicks: number;
            solved_bbbv: number;
        };
        SecretId: components["schemas"]["GameId"];
        ServerSentEvent: {
            data: string;
            event: string;
            id?: string;
        };
        Setup: {
            first_click?: components["schemas"]["FirstClick"] | null;
            format?: components["schemas"]["Format"] | null;
            height?: number | null;
            kind?: string | null;
            layout?: string[] | null;
            mines?: number | null;
            no_guess?: boolean | null;
            notes?: Record<string, never>[] | null;
            preset?: components["schemas"]["Preset"] | null;
            seed?: string | null;
            start?: components["schemas"]["Start"] | null;
            width?: number | null;
        };
        Standing: {
            cleared: number;
            damaged?: boolean;
            elapsed_ms: number;
            finished: number;
            name: string;
            number: number;
            played: number;
            rank: number;
            rows?: string[];
            won: number;
        };
        Start: {
            col: number;
            row: number;
        };
        Status: "ready" | "playing" | "won" | "lost";
        Step: {
            mines: components["schemas"]["Cell"][];
            mines_left?: number;
            needed?: number;
            numbers: components["schemas"]["Number"][];
            pattern?: components["schemas"]["Pattern"];
            rule: components["schemas"]["Rule"];
            safe: components["schemas"]["Cell"][];
        };
        TurnRequest: {
            col: number;
            game_id: string;
            row: number;
        };
        Update: components["schemas"]["Progress"] & {
            changes: components["schemas"]["Change"][];
        };
        WatchId: string;
        WatchedGame: components["schemas"]["Progress"] & {
            contest?: components["schemas"]["GameContest"];
            first_click: components["schemas"]["FirstClick"];
            height: number;
            mines: number;
            no_guess: boolean;
            origin: components["schemas"]["Origin"];
            rows: string[];
            watch_id: components["schemas"]["WatchId"];
            width: number;
        };
        Why: "start" | "fifty_fifty" | "endgame" | "look_ahead" | "safest" | "played_out";
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
