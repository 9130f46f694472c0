SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.sapeur_append(games uuid[], starts bigint[], chunks bytea[], now_ms bigint) RETURNS uuid[]
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    added uuid[];
BEGIN
    -- Keeps out sapeur_remove, so that a game found below is still there at the commit.
    PERFORM pg_advisory_xact_lock_shared('sapeur_chunks'::regclass::bigint);
    WITH inserted AS (
        INSERT INTO sapeur_chunks
        SELECT game, start, now_ms, data FROM unnest(games, starts, chunks) AS new (game, start, data)
        WHERE start = 0 OR (SELECT true FROM sapeur_chunks old WHERE old.game = new.game AND old.start = 0)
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
CREATE FUNCTION public.sapeur_remove(games uuid[], before_ms bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    idle uuid[];
BEGIN
    PERFORM pg_advisory_xact_lock('sapeur_chunks'::regclass::bigint);
    idle := ARRAY(SELECT game FROM sapeur_chunks WHERE game = ANY (games) GROUP BY game HAVING max(written_ms) < before_ms);
    DELETE FROM sapeur_chunks WHERE game = ANY (idle);
    PERFORM pg_notify('sapeur', game::text) FROM unnest(idle) AS game;
    RETURN cardinality(idle);
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.sapeur_chunks (
    game uuid NOT NULL,
    start bigint NOT NULL,
    written_ms bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.sapeur_migrations (
    format integer NOT NULL
);
INSERT INTO public.sapeur_chunks VALUES ('e5c2864c-aa90-463b-83c0-768a05d5d38f', 0, 1798885751605, '\x00b5f6c8afad3404030300000001028030');
INSERT INTO public.sapeur_chunks VALUES ('e5c2864c-aa90-463b-83c0-768a05d5d38f', 17, 1798885751633, '\x02d0f6c8afad3401a7937b64b8caa58f03721bb6bacf5c7802000100000100');
INSERT INTO public.sapeur_chunks VALUES ('e5c2864c-aa90-463b-83c0-768a05d5d38f', 48, 1798885751656, '\x02e8f6c8afad34000201000104');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 0, 1798885751659, '\x00eaf6c8afad3409090a01010000010b044004043000004808200002eaf6c8afad340001000404');
INSERT INTO public.sapeur_chunks VALUES ('e5c28626-9eea-4c3d-8b58-66d114d63aac', 0, 1798885751660, '\x00ecf6c8afad3409090a020001ffffffffffffffffff0100');
INSERT INTO public.sapeur_chunks VALUES ('e5c28626-9eea-4c3d-8b58-66d114d63aac', 24, 1798885751681, '\x0281f7c8afad340003010000010100020000');
INSERT INTO public.sapeur_chunks VALUES ('e5c28621-a548-4840-87c1-503e81dd88a5', 0, 1798885751687, '\x0087f7c8afad34c80102960100000000');
INSERT INTO public.sapeur_chunks VALUES ('e5c28621-a548-4840-87c1-503e81dd88a5', 16, 1798885751709, '\x0132d9a9a6938654850042821889c421a29c9cf0020c0b522496063079a0248090d2b00fd5a8173131da4d44261a582558a0be02029df7c8afad34006300c7010100c6010100c5010100c4010100c3010100c2010100c1010100c0010100bf010100be010100bd010100bc010100bb010100ba010100b9010100b8010100b7010100b6010100b5010100b4010100b3010100b2010100b1010100b0010100af010100ae010100ad010100ac010100ab010100aa010100a9010100a8010100a7010100a6010100a5010100a4010100a3010100a2010100a1010100a00101009f0101009e0101009d0101009c0101009b0101009a010100990101009801010097010100960101009501010094010100930101009201010091010100900101008f0101008e0101008d0101008c0101008b0101008a010100890101008801010087010100860101008501010084010100830101008201010081010100800101007f01007e01007d01007c01007b01007a01007901007801007701007601007501007401007301007201007101007001006f01006e01006d01006c01006b01006a01006901006801006701006601006501');
INSERT INTO public.sapeur_chunks VALUES ('e5c2864c-aa90-463b-83c0-768a05d5d38f', 61, 1798885751732, '\x02b4f7c8afad34000105');
INSERT INTO public.sapeur_chunks VALUES ('e5c2864c-aa90-463b-83c0-768a05d5d38f', 71, 1798885751754, '\x02caf7c8afad340001030100');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 39, 1798885751757, '\x03cdf7c8afad34');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 46, 1798885751779, '\x02e3f7c8afad340001000301');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 58, 1798885751802, '\x02faf7c8afad34000c000200000300000400000600000700000201000701000202000702000704000205000705');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 103, 1798885751825, '\x0291f8c8afad340004000002000102000804000805');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 124, 1798885751849, '\x02a9f8c8afad340008000103000104000204000105000106000206000406000506');
INSERT INTO public.sapeur_chunks VALUES ('e5c286ef-db75-4bfa-9986-145569ed53b3', 157, 1798885751872, '\x02c0f8c8afad340006000000000307000407000308000408000508');
INSERT INTO public.sapeur_chunks VALUES ('e5c286af-40c6-419f-8437-896f196f6dbc', 0, 1798885751874, '\x00c2f8c8afad3407051401000000');
INSERT INTO public.sapeur_chunks VALUES ('e5c286af-40c6-419f-8437-896f196f6dbc', 14, 1798885751875, '\x010533f5ad5b0002c3f8c8afad340001000604');
INSERT INTO public.sapeur_chunks VALUES ('e5c286af-40c6-419f-8437-896f196f6dbc', 33, 1798885751896, '\x02d8f8c8afad34000104');
INSERT INTO public.sapeur_migrations VALUES (1);
ALTER TABLE ONLY public.sapeur_chunks
    ADD CONSTRAINT sapeur_chunks_pkey PRIMARY KEY (game, start);
ALTER TABLE ONLY public.sapeur_migrations
    ADD CONSTRAINT sapeur_migrations_pkey PRIMARY KEY (format);
