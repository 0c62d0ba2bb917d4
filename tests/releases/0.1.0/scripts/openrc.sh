unset OS_CLOUD
export OS_AUTH_URL=$auth_url OS_USERNAME=$username OS_PASSWORD=$password OS_PROJECT_NAME=$project_name
