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
INSERT INTO public.sapeur_chunks VALUES ('93bda9e6-19ab-42e9-b98f-680cc5e4e8d1', 0, 1798886007690, '\x008ac7d8afad3404030300000001028030');
INSERT INTO public.sapeur_chunks VALUES ('93bda9e6-19ab-42e9-b98f-680cc5e4e8d1', 17, 1798886007728, '\x02b0c7d8afad3401a7937b64b8caa58f03721bb6bacf5c7802000100000100');
INSERT INTO public.sapeur_chunks VALUES ('93bda9e6-19ab-42e9-b98f-680cc5e4e8d1', 48, 1798886007757, '\x02cdc7d8afad34000201000104');
INSERT INTO public.sapeur_chunks VALUES ('93bda91b-dbce-4235-9b8c-95df81b2158a', 0, 1798886007761, '\x00d0c7d8afad3409090a01010000010b000601104000010640100002d1c7d8afad340001000404');
INSERT INTO public.sapeur_chunks VALUES ('93bda927-e029-4957-bab2-34e4564f36b7', 0, 1798886007764, '\x00d4c7d8afad3409090a020001ffffffffffffffffff0100');
INSERT INTO public.sapeur_chunks VALUES ('93bda927-e029-4957-bab2-34e4564f36b7', 24, 1798886007788, '\x02ecc7d8afad340003010000010100020000');
INSERT INTO public.sapeur_chunks VALUES ('93bda919-677f-42f2-9da7-d53b04f263d9', 0, 1798886007796, '\x00f4c7d8afad34c80102960100000000');
INSERT INTO public.sapeur_chunks VALUES ('93bda919-677f-42f2-9da7-d53b04f263d9', 16, 1798886007822, '\x0132a1a46666028090b4fc7d610010cc8459d422c8b02368384e55d245b0ac0069cd80cc41b95905a0702413a90851954c40a862028dc8d8afad34006300c7010100c6010100c5010100c4010100c3010100c2010100c1010100c0010100bf010100be010100bd010100bc010100bb010100ba010100b9010100b8010100b7010100b6010100b5010100b4010100b3010100b2010100b1010100b0010100af010100ae010100ad010100ac010100ab010100aa010100a9010100a8010100a7010100a6010100a5010100a4010100a3010100a2010100a1010100a00101009f0101009e0101009d0101009c0101009b0101009a010100990101009801010097010100960101009501010094010100930101009201010091010100900101008f0101008e0101008d0101008c0101008b0101008a010100890101008801010087010100860101008501010084010100830101008201010081010100800101007f01007e01007d01007c01007b01007a01007901007801007701007601007501007401007301007201007101007001006f01006e01006d01006c01006b01006a01006901006801006701006601006501');
INSERT INTO public.sapeur_chunks VALUES ('93bda9e6-19ab-42e9-b98f-680cc5e4e8d1', 61, 1798886007845, '\x02a5c8d8afad34000105');
INSERT INTO public.sapeur_chunks VALUES ('93bda9e6-19ab-42e9-b98f-680cc5e4e8d1', 71, 1798886007873, '\x02c1c8d8afad340001030100');
INSERT INTO public.sapeur_chunks VALUES ('93bda91b-dbce-4235-9b8c-95df81b2158a', 39, 1798886007880, '\x03c8c8d8afad34');
INSERT INTO public.sapeur_chunks VALUES ('93bda91b-dbce-4235-9b8c-95df81b2158a', 46, 1798886007909, '\x02e5c8d8afad340019000400000500000600000700000800000601000701000801000602000702000802000703000803000004000704000804000005000705000805000006000007000107000008000108000208');
INSERT INTO public.sapeur_chunks VALUES ('93bda9ff-271e-454b-af5c-446aa7620f3b', 0, 1798886007913, '\x00e9c8d8afad3407051401000000');
INSERT INTO public.sapeur_chunks VALUES ('93bda9ff-271e-454b-af5c-446aa7620f3b', 14, 1798886007916, '\x0105999eabccc002ecc8d8afad340001000604');
INSERT INTO public.sapeur_chunks VALUES ('93bda9ff-271e-454b-af5c-446aa7620f3b', 33, 1798886007941, '\x0285c9d8afad34000104');
INSERT INTO public.sapeur_migrations VALUES (1);
ALTER TABLE ONLY public.sapeur_chunks
    ADD CONSTRAINT sapeur_chunks_pkey PRIMARY KEY (game, start);
ALTER TABLE ONLY public.sapeur_migrations
    ADD CONSTRAINT sapeur_migrations_pkey PRIMARY KEY (format);
