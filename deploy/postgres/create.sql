-- Makes Tachline's database and Grafana's role. Run it once as a superuser, with psql 15 or later.
\getenv tachline_password TACHLINE_DB_PASSWORD
\getenv grafana_password GRAFANA_DB_PASSWORD

CREATE ROLE tachline LOGIN PASSWORD :'tachline_password';
CREATE DATABASE tachline OWNER tachline ENCODING 'UTF8' TEMPLATE template0;

CREATE ROLE grafana LOGIN PASSWORD :'grafana_password';
-- So that a dashboard over too long a range cannot keep the database from the sink.
ALTER ROLE grafana SET statement_timeout = '30s';
