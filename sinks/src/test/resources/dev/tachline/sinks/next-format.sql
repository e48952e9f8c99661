CREATE VIEW request_ids AS SELECT request_id FROM requests;
