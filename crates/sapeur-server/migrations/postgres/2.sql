-- No table changes. Logs may now hold kinds of entry that a server of format 1 cannot replay.

-- As in format 1, but for less CPU: ON CONFLICT makes every row dearer, and two servers seldom race.
CREATE OR REPLACE FUNCTION sapeur_append(games uuid[], starts bigint[], chunks bytea[], now_ms bigint) RETURNS uuid[]
LANGUAGE plpgsql AS $$
DECLARE
    added  uuid[];
    unused text; -- An assignment costs less than PERFORM.
BEGIN
    -- Keeps out sapeur_remove, so that a game found below is still there at the commit.
    unused := pg_advisory_xact_lock_shared('sapeur_chunks'::regclass::bigint);
    WITH inserted AS (
        INSERT INTO sapeur_chunks
        SELECT game, start, now_ms, data FROM (SELECT unnest(games), unnest(starts), unnest(chunks)) AS new (game, start, data)
        WHERE start = 0 OR start = (
            SELECT old.start + length(old.data) FROM sapeur_chunks old WHERE old.game = new.game ORDER BY old.start DESC LIMIT 1
        )
        ORDER BY game -- One order for all servers, so that none deadlock.
        RETURNING game
    )
    SELECT coalesce(array_agg(game), '{}') INTO added FROM inserted;
    -- A notice holds 8,000 bytes.
    FOR place IN 1 .. cardinality(added) BY 200 LOOP
        unused := pg_notify('sapeur', array_to_string(added[place : place + 199], ' '));
    END LOOP;
    RETURN added;
EXCEPTION WHEN unique_violation THEN
    -- Another server was first with some chunk, and all the above is undone. Each is tried alone.
    RETURN ARRAY(
        SELECT unnest(sapeur_append(ARRAY[game], ARRAY[start], ARRAY[data], now_ms))
        FROM (SELECT * FROM unnest(games, starts, chunks) AS new (game, start, data) ORDER BY game) AS sorted
        WHERE cardinality(games) > 1
    );
END $$;
