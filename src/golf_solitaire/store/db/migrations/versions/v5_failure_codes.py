"""Replace the sentences that release 1.0 stored for a failed exact review with a code."""

from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.execute("UPDATE reviews SET failure = 'crashed' WHERE failure LIKE '% %'")
