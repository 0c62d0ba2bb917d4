database: {password: from-the-pillar}
