-- A game's log is its chunks in order of `start`. The primary key is the compare-and-set: of two servers that would
-- add a chunk at the same place, one wins.
CREATE TABLE sapeur_chunks (
    game       uuid   NOT NULL,
    start      bigint NOT NULL,
    written_ms bigint NOT NULL,
    data       bytea  NOT NULL,
    PRIMARY KEY (game, start)
);

-- Adds the chunks that are still wanted, tells the other servers, and returns the games that it added to.
CREATE FUNCTION sapeur_append(games uuid[], starts bigint[], chunks bytea[], now_ms bigint) RETURNS uuid[]
LANGUAGE plpgsql SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    added uuid[];
BEGIN
    -- Keeps out sapeur_remove, so that a game found below is still there at the commit.
    PERFORM pg_advisory_xact_lock_shared('sapeur_chunks'::regclass::bigint);
    WITH inserted AS (
        INSERT INTO sapeur_chunks
        SELECT game, start, now_ms, data FROM unnest(games, starts, chunks) AS new (game, start, data)
        WHERE start = 0 OR start = (
            SELECT old.start + length(old.data) FROM sapeur_chunks old WHERE old.game = new.game ORDER BY old.start DESC LIMIT 1
        )
        ORDER BY game -- One order for all servers, so that none deadlock.
        ON CONFLICT DO NOTHING
        RETURNING game
    )
    SELECT coalesce(array_agg(game), '{}') INTO added FROM inserted;
    -- A notice holds 8,000 bytes.
    PERFORM pg_notify('sapeur', array_to_string(added[first : first + 199], ' '))
    FROM generate_series(1, cardinality(added), 200) AS first;
    RETURN added;
END $$;

-- Removes those of the games that were last written before that time, and counts them.
CREATE FUNCTION sapeur_remove(games uuid[], before_ms bigint) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    idle uuid[];
BEGIN
    PERFORM pg_advisory_xact_lock('sapeur_chunks'::regclass::bigint);
    idle := ARRAY(SELECT game FROM sapeur_chunks WHERE game = ANY (games) GROUP BY game HAVING max(written_ms) < before_ms);
    DELETE FROM sapeur_chunks WHERE game = ANY (idle);
    PERFORM pg_notify('sapeur', game::text) FROM unnest(idle) AS game;
    RETURN cardinality(idle);
END $$;
